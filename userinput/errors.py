"""Bad input, and how it is reported."""

import difflib
from collections.abc import Iterable

MAX_SHOWN = 100


class InputError(ValueError):
    """Something that a user wrote or typed cannot be used. Each problem names its place and its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        more = len(self.problems) - MAX_SHOWN
        return "\n".join([*self.problems[:MAX_SHOWN], *([f"and {more:,} more"] if more > 0 else [])])


def quoted(text: object) -> str:
    """A user's text, cut short, and safe to print."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else f"{shown[:57]}...")


def nearest(word: str, names: Iterable[str]) -> str:
    """The end of a message, pointing to the valid name that is most like `word`."""
    by_fold = {name.casefold(): str(name) for name in names}
    close = difflib.get_close_matches(word[:80].casefold(), by_fold, n=1, cutoff=0)
    return f"; the nearest is {by_fold[close[0]]!r}" if close else ""
