"""Lists and chances in words, for the rules' own questions and refusals and for whoever shows them."""

from collections.abc import Iterable


def listing(words: Iterable[str]) -> str:
    *rest, last = words
    return f"{', '.join(rest)} and {last}" if rest else last


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
