"""What happens under the stress system."""

from game.engine.events import Event
from game.model.tagged import Tagged
from game.pieces import AreaId, CrewId, Monster, WeaponId
from game.tabletop.stress.panic import PanicRoll
from game.tabletop.stress.rolls import PoolRoll
from game.tabletop.stress.skills import Skill, Stunt


class StressRolled(Event, Tagged, frozen=True):
    crew: CrewId
    skill: Skill
    roll: PoolRoll


class StressPushed(Event, Tagged, frozen=True):
    crew: CrewId
    skill: Skill
    roll: PoolRoll


class StressPanicRolled(Event, Tagged, frozen=True):
    crew: CrewId
    roll: PanicRoll


class StressPanicSpread(Event, Tagged, frozen=True):
    """The panic of `by` makes `crew` roll too."""

    crew: CrewId
    by: CrewId


class StressHelped(Event, Tagged, frozen=True):
    crew: CrewId
    by: tuple[CrewId, ...]


class StressMissed(Event, Tagged, frozen=True):
    crew: CrewId


class StressFellShort(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId


class StressStunt(Event, Tagged, frozen=True):
    """`area` is where a monster that is pushed back ends up."""

    crew: CrewId
    monster: Monster
    stunt: Stunt
    area: AreaId | None = None


class StressRanDry(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId


class StressReloaded(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId


class StressFenceFumbled(Event, Tagged, frozen=True):
    crew: CrewId


class StressCodeFumbled(Event, Tagged, frozen=True):
    crew: CrewId


class StressSneaked(Event, Tagged, frozen=True):
    crew: CrewId


class StressSpotted(Event, Tagged, frozen=True):
    crew: CrewId


class StressCommanded(Event, Tagged, frozen=True):
    crew: CrewId
    by: CrewId


class StressTreated(Event, Tagged, frozen=True):
    crew: CrewId
    by: CrewId


class StressInVain(Event, Tagged, frozen=True):
    """His help, command or aid came to nothing."""

    crew: CrewId


class StressHorrified(Event, Tagged, frozen=True):
    """They saw a mate eaten."""

    crew: tuple[CrewId, ...]
    stress: int


class StressUnwound(Event, Tagged, frozen=True):
    """They had a quiet turn."""

    crew: tuple[CrewId, ...]


class StressLashedOut(Event, Tagged, frozen=True):
    """In his panic, `by` strikes a mate."""

    crew: CrewId
    by: CrewId
    faces: tuple[int, ...]
    need: int
