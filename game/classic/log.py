"""The ship's log: what the boxed game's rules keep between steps."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.classic.chart import FIRST_STEP, Fate
from game.classic.options import BoatId
from game.level import Level, Trait
from game.pieces import CrewId
from game.turn import Turn
from game.values import Tagged
from game.view import Section, View

_KEY = "classic"


class Flight(Struct, frozen=True, omit_defaults=True):
    """A boat that has left its bay."""

    crew: tuple[CrewId, ...]
    """Those who still live, the pilot first."""
    step: int = FIRST_STEP
    fate: Fate | None = None


class ClassicLog(Section, Tagged, frozen=True):
    seated: dict[CrewId, BoatId] = {}
    """Who had boarded a waiting boat when the last crew turn ended. `boats.passengers` leaves out those since lost."""
    flights: dict[BoatId, Flight] = {}
    """In order of launch."""
    countdown: int | None = None
    """The crew turns that the ship has left, once the self-destruct is set."""
    blown_up: bool = False

    def departed(self) -> Iterable[CrewId]:
        return (crew for flight in self.flights.values() for crew in flight.crew)


_BLANK = ClassicLog()


def log_of(view: View) -> ClassicLog:
    log = view.sections.get(_KEY)
    return log if isinstance(log, ClassicLog) else _BLANK


def enter(turn: Turn, **changes: Any) -> None:
    turn.sections[_KEY] = replace(log_of(turn), **changes)


def enter_flight(turn: Turn, boat: BoatId, flight: Flight) -> None:
    enter(turn, flights=log_of(turn).flights | {boat: flight})


def is_person(level: Level, crew: CrewId) -> bool:
    """Only people need a seat, can pilot and score points. The Robot and the Mascot are luggage."""
    traits = level.crew[crew].traits
    return Trait.ROBOT not in traits and Trait.MASCOT not in traits
