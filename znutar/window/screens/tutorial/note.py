"""What the coach says, and what it points at."""

from typing import Literal, NamedTuple

from game.pieces import CrewId
from znutar.planning import OrdersPlanner
from znutar.planning.tokens import TokenKey, crew_key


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
