"""The headings of a player's letter. They also tell its own words from his, when a reply quotes it."""

import re

from userinput.text import MEGABYTE

TITLE, NEWS, CREW, MONSTERS, SHIP = "LETTER FOR", "YOUR NEWS", "YOUR CREW", "YOUR MONSTERS", "THE SHIP"
WEAPONS, HELP, ORDERS, END = "WEAPONS", "HOW TO ANSWER", "YOUR ORDERS", "END"
EXAMPLE = "e.g."

_HEADING = re.compile(rf"== ?({TITLE}|{NEWS}|{CREW}|{MONSTERS}|{SHIP}|{WEAPONS}|{HELP}|{ORDERS}|{END})\b.*==")


def heading(text: str) -> str:
    return f"== {text} =="


def heading_of(line: str) -> str | None:
    found = _HEADING.fullmatch(" ".join(line[:200].split()))
    return found[1] if found else None


def is_unanswered(data: bytes) -> bool:
    """Whether a file is a letter with nothing typed above it, below it or into its template."""
    lines = data[:MEGABYTE].decode(errors="replace").strip().splitlines()
    marks = [heading_of(line) for line in lines]
    form = lines[marks.index(ORDERS) + 1 : -1] if ORDERS in marks else []
    is_blank = all(re.fullmatch(r"(player|turn|round): .*|.*:|#.*|", line) for line in form)
    return not lines or (marks[0] == TITLE and marks[-1] == END and is_blank)
