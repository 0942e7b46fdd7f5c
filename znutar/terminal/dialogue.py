"""A roll at the table, where the player sees his dice before he answers."""

import sys
from collections.abc import Mapping, Sequence
from typing import TypeVar

from znutar.terminal.output import emit, printable, warn

T = TypeVar("T")
YES_OR_NO = {"": False, "n": False, "no": False, "y": True, "yes": True}


class Dialogue:
    """Tells a roll line by line. Each call gives the whole story so far, and only its new lines are printed."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._told = 0

    def ask(self, story: Sequence[str], question: str, answers: Mapping[str, T]) -> T:
        """Ask on stderr until the word is one of `answers`. The end of input is the empty word."""
        # If the result goes to a file, the player at the terminal must still see what he is asked about.
        redirected = sys.stderr.isatty() and not sys.stdout.isatty()
        for line in story[self._told :]:
            if not self._as_json:
                print(printable(line), flush=True)
            if self._as_json or redirected:
                warn(line)
        self._told = len(story)
        while (word := _reply(question)) not in answers:
            pass
        return answers[word]

    def agrees(self, flag: bool | None, story: Sequence[str], question: str) -> bool:
        """A flag's answer, or else the player's."""
        return self.ask(story, f"{question} [y/N]", YES_OR_NO) if flag is None else flag

    def finish(self, data: Mapping[str, object], story: Sequence[str]) -> None:
        emit(self._as_json, data, "\n".join(story[self._told :]))


def _reply(question: str) -> str:
    print(printable(question), end=" ", file=sys.stderr, flush=True)
    try:
        line, echoed = (sys.stdin.readline(), sys.stdin.isatty()) if sys.stdin else ("", False)
    except (OSError, ValueError):
        line, echoed = "", False
    if not (echoed and line.endswith("\n")):
        warn("")
    return line.strip().casefold()
