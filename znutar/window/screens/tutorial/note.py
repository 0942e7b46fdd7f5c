"""What the coach says, and what it points at."""

from typing import Literal, NamedTuple

from game.pieces import CrewId
from znutar.window.board import TokenKey
from znutar.window.board.pieces import crew_key
from znutar.window.play.planners import OrdersPlanner


class Spot(NamedTuple):
    """An area by its id, a control by its key, or a row of the Orders page by how its text starts."""

    kind: Literal["area", "control", "row"]
    name: str


class Note(NamedTuple):
    text: str
    piece: TokenKey | None = None
    spot: Spot | None = None


def press(key: str, text: str) -> Note:
    return Note(text, spot=Spot("control", key))


def once_picked(planner: OrdersPlanner, crew: CrewId, why: str, then: Note) -> Note:
    """Every order starts with picking somebody, so ask for that first."""
    if planner.picked != [crew]:
        return Note(f"{why}\n\nClick {planner.view.name(crew)}.", crew_key(crew))
    return then
