"""What the boxed game's rules keep between steps."""

from collections.abc import Iterable

from msgspec import Struct

from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.level import Level, Trait
from game.model.tagged import Tagged
from game.modules.classic.settings import FIRST_STEP, BoatId, Fate
from game.pieces import CrewId
from game.view import ModuleState


class Flight(Struct, frozen=True, omit_defaults=True):
    """A boat that has left its bay."""

    crew: tuple[CrewId, ...]
    """Those who still live, the pilot first."""
    step: int = FIRST_STEP
    fate: Fate | None = None


class ClassicState(ModuleState, Tagged, frozen=True, tag="classic_log"):
    seated: dict[CrewId, BoatId] = {}
    """Who had boarded a waiting boat when the last crew turn ended. `boats.passengers` leaves out those since lost."""
    flights: dict[BoatId, Flight] = {}
    """In order of launch."""
    countdown: int | None = None
    """The crew turns that the ship has left, once the self-destruct is set."""
    blown_up: bool = False

    def departed(self) -> Iterable[CrewId]:
        return (crew for flight in self.flights.values() for crew in flight.crew)


_SECTION = Section("classic", ClassicState())
state_of, update = _SECTION.state_of, _SECTION.update


def set_flight(game: WorkingState, boat: BoatId, flight: Flight) -> None:
    update(game, flights=state_of(game).flights | {boat: flight})


def is_person(level: Level, crew: CrewId) -> bool:
    """Only people need a seat, can pilot and score points. The Robot and the Mascot are luggage."""
    traits = level.crew[crew].traits
    return Trait.ROBOT not in traits and Trait.MASCOT not in traits
