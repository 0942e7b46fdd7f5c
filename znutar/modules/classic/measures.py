"""The module's state, for an agent that learns. docs/designers/own-bots.md lists the names."""

from collections.abc import Iterator
from functools import partial

from game.model.level import Level
from game.modules.classic.boats import passengers
from game.modules.classic.settings import BoatId, Fate, settings_of
from game.modules.classic.state import state_of
from game.pieces import CrewId
from game.view import View
from znutar.text.measures import Measure, code


def measures(level: Level) -> Iterator[Measure]:
    yield Measure("game", "countdown", lambda view, _: 0 if (left := state_of(view).countdown) is None else left + 1)
    yield Measure("game", "blown_up", lambda view, _: state_of(view).blown_up)
    for boat in settings_of(level).boats:
        yield Measure("game", f"step:{boat}", partial(_step, boat))
        yield Measure("game", f"fate:{boat}", partial(_fate, boat))
    yield Measure("crew", "boat", _boat)


def _step(boat: BoatId, view: View, _: None) -> int:
    flight = state_of(view).flights.get(boat)
    return flight.step if flight else 0


def _fate(boat: BoatId, view: View, _: None) -> int:
    flight = state_of(view).flights.get(boat)
    return code(flight.fate, Fate) if flight else 0


def _boat(view: View, crew: CrewId) -> int:
    flights = state_of(view).flights
    for place, boat in enumerate(settings_of(view.level).boats, 1):
        if crew in (flights[boat].crew if boat in flights else passengers(view, boat)):
            return place
    return 0
