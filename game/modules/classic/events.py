"""What happens under the boxed game's rules."""

from game.engine.events import Event, Faces
from game.model.effects import Effect
from game.model.tagged import Tagged
from game.modules.classic.settings import BoatId, Fate
from game.pieces import AreaId, CrewId, Monster


class Discovered(Event, Tagged, frozen=True):
    crew: CrewId
    area: AreaId


class RobotDigested(Event, Tagged, frozen=True):
    """`effect` came from a fresh cup, and says nothing about any weapon."""

    monster: Monster
    effect: Effect


class Boarded(Event, Tagged, frozen=True):
    crew: CrewId
    boat: BoatId


class Launched(Event, Tagged, frozen=True):
    """The pilot is the first of `crew`."""

    boat: BoatId
    crew: tuple[CrewId, ...]
    area: AreaId


class CountdownBegan(Event, Tagged, frozen=True):
    crew: CrewId
    turns: int


class CountdownTicked(Event, Tagged, frozen=True):
    turns: int


class ShipBlewUp(Event, Tagged, frozen=True):
    """`crew` were still aboard."""

    crew: tuple[CrewId, ...]


class BoatRecalled(Event, Tagged, frozen=True):
    """The last monster is dead, so the boat turns back."""

    boat: BoatId
    crew: tuple[CrewId, ...]


class VoyageStep(Event, Tagged, frozen=True):
    """A boat comes to a step. `die` picks the next step, or counts the natives; a choice or an end rolls none."""

    boat: BoatId
    step: int
    crew: tuple[CrewId, ...]
    die: int | None = None


class CourseChosen(Event, Tagged, frozen=True):
    boat: BoatId
    step: int
    choice: str


class NativesFought(Event, Tagged, frozen=True):
    boat: BoatId
    faces: Faces
    natives: Faces

    @property
    def won(self) -> bool:
        return sum(self.faces) > sum(self.natives)


class DiseaseRolled(Event, Tagged, frozen=True):
    boat: BoatId
    crew: CrewId
    faces: Faces
    need: int


class VoyagerDied(Event, Tagged, frozen=True):
    boat: BoatId
    crew: CrewId


class VoyageEnded(Event, Tagged, frozen=True):
    """`crew` got home, or were lost with the boat."""

    boat: BoatId
    fate: Fate
    crew: tuple[CrewId, ...]


class PointsCounted(Event, Tagged, frozen=True):
    for_crew: int
    for_monsters: float
