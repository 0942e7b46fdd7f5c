"""A rule module's state, as whole numbers."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from game.view import View

Subject: TypeAlias = Literal["game", "crew", "monsters", "weapons"]


class Measure(NamedTuple):
    of: Subject
    name: str
    read: Callable[[View, Any], int]
    """It is given None for the game, or else a survivor's id, a `Monster` or a weapon's id."""


def code(value: object, among: Iterable[object]) -> int:
    """Its place from 1, or 0 if it is not there."""
    return next((place for place, one in enumerate(among, 1) if one == value), 0)
