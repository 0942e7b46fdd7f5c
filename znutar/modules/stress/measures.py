"""The module's state, for an agent that learns. docs/designers/own-bots.md lists the names."""

from collections.abc import Iterator

from game.modules.stress.state import condition, is_empty, state_of
from game.pieces import CrewId, WeaponId
from game.tabletop.stress.panic import Panic
from game.view import View
from znutar.text.measures import Measure, code


def measures() -> Iterator[Measure]:
    yield Measure("crew", "stress", lambda view, crew: condition(view, crew).stress)
    yield Measure("crew", "panic", lambda view, crew: code(condition(view, crew).panic, Panic))
    yield Measure("crew", "busy", lambda view, crew: crew in state_of(view).busy)
    yield Measure("crew", "empty", _holds_empty)
    yield Measure("weapons", "empty_on_floor", _lying_empty)


def _holds_empty(view: View, crew: CrewId) -> bool:
    return crew in view.crew and is_empty(view, view.crew[crew].weapon)


def _lying_empty(view: View, kind: WeaponId) -> int:
    return sum(piece.kind == kind and is_empty(view, piece) for pile in view.floor.values() for piece in pile)
