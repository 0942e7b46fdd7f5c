"""Which letters of a name can be seen."""

import unicodedata

_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159")
"""Unicode files these under letters and symbols, but they leave no ink."""


def is_invisible(letter: str) -> bool:
    """Whether it leaves no ink of its own: a space, a control, a filler, or a mark that needs a letter to sit on."""
    category = unicodedata.category(letter)
    return letter in _BLANKS or category[0] in "ZM" or category in ("Cc", "Cf", "Cs")


def as_seen(name: str) -> str:
    """What tells one name from another: all but letter case, and characters that change nothing on the page."""
    kept = (it for it in name.casefold() if it == " " or not is_invisible(it) or _is_accent(it))
    return " ".join("".join(kept).split())


def _is_accent(letter: str) -> bool:
    is_switch = "VARIATION SELECTOR" in unicodedata.name(letter, "") or letter == "\u034f"
    return unicodedata.category(letter)[0] == "M" and not is_switch
