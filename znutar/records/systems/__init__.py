"""How each rule module is shown and written: `znutar.records.systems.NAME.PANEL`. It is all plain data.

Importing a panel's module also enters its events in `wording.SENTENCES`, its actions in `wording.action_clause`, and
its verbs in `orders.verbs.SYNONYMS` and `orders.crew.ACTIONS`.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from game import catalogue
from game.decisions import Action
from game.engine.events import Event
from game.model.level import Level
from game.pieces import CrewId, Number
from game.view import DiceGroup, View

Piece: TypeAlias = CrewId | Number


class Gauge(NamedTuple):
    """The one number that a piece's token shows."""

    label: str
    value: int
    alarming: bool = False


class Throw(NamedTuple):
    """An event's dice, in the few words that fit beside them."""

    piece: Piece
    dice: tuple[DiceGroup, ...]
    need: str
    verdict: str
    good: bool | None
    """Whether the verdict is good news for the crew. None if nothing comes of it."""


class Panel:
    """Each method's default shows nothing."""

    def gauge(self, view: View, piece: Piece) -> Gauge | None:
        return None

    def sheet(self, view: View, piece: Piece) -> Sequence[tuple[str, str]]:
        """A piece's sheet and its present state, as headings and lines. The first is its summary."""
        return ()

    def throws(self, event: Event, view: View) -> Sequence[Throw]:
        return ()

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        """What one of the module's own actions does, with its odds, for the list of orders."""
        return ""

    def guide(self, level: Level) -> Sequence[tuple[str, str]]:
        """The module's rules for the in-game help, as four to six headings with a short paragraph each."""
        return ()

    def json(self, view: View) -> dict[str, Any]:
        """More keys for the position's JSON."""
        return {}

    def bulletin(self, view: View) -> Iterable[str]:
        """Lines for the report, about whatever belongs to no one piece."""
        return ()

    def flaws(self, view: View, happened: Sequence[Event]) -> Iterable[str]:
        """Why the module's part of a saved position, or of the events that led to it, cannot be right."""
        return ()


def panels(level: Level) -> list[Panel]:
    return [companion.PANEL for companion in catalogue.companions(level, __name__)]


def gauge(view: View, piece: Piece) -> Gauge | None:
    return next(filter(None, (panel.gauge(view, piece) for panel in panels(view.level))), None)


def sheet(view: View, piece: Piece) -> list[tuple[str, str]]:
    return [line for panel in panels(view.level) for line in panel.sheet(view, piece)]
