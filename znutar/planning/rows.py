"""A line of a list, as plain data."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from game.view import DiceGroup

Tone = Enum("Tone", "PLAIN DIM ACCENT INFO GOOD WARNING DANGER MONSTER")
"""What kind of news a row is. The window's theme gives each a colour."""


class Row(NamedTuple):
    """A row with an action is a button. `picture` is a drawing's kind and name, such as ("crew", "doc")."""

    text: str
    detail: str = ""
    note: str = ""
    picture: tuple[str, str] | None = None
    action: Callable[[], object] | None = None
    chosen: bool = False
    tone: Tone = Tone.PLAIN
    heading: bool = False
    dice: tuple[DiceGroup, ...] = ()
    hotkey: int | None = None
    """0 is no key, but keeps the row in line with those that have one."""
    die: int = 18
    """The room for each of its dice."""
    note_tone: Tone = Tone.ACCENT
