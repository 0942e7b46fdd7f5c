"""What happened, with its dice. No event holds a secret."""

from typing import TypeAlias

from game.model.effects import Effect, EffectKind
from game.model.endings import Ending
from game.model.level import After
from game.model.ship import Path
from game.model.tagged import Family, Tagged
from game.pieces import AreaId, CrewId, Monster, Number, Side, Stage, WeaponId

Faces: TypeAlias = tuple[int, ...]


class Event(Family):
    """A `monster` field holds the piece as it stood just before the event."""

    __slots__ = ()


class HalfBegan(Event, Tagged, frozen=True):
    turn: int
    side: Side


class Appeared(Event, Tagged, frozen=True):
    monster: Monster


class Deployed(Event, Tagged, frozen=True):
    crew: CrewId
    area: AreaId


class Arrived(Event, Tagged, frozen=True):
    """A crew member came aboard as a reinforcement."""

    crew: CrewId
    area: AreaId


class GrowthChosen(Event, Tagged, frozen=True):
    stages: tuple[Stage, ...]


class Grew(Event, Tagged, frozen=True):
    monster: Monster
    stage: Stage


class Laid(Event, Tagged, frozen=True):
    monster: Monster
    egg: Number


class Stunted(Event, Tagged, frozen=True):
    """A monster could not grow or burst, because no counter of `stage` was free."""

    monster: Monster
    stage: Stage


class Shrank(Event, Tagged, frozen=True):
    monster: Monster
    stage: Stage


class Burst(Event, Tagged, frozen=True):
    monster: Monster
    faces: Faces
    fragments: tuple[Number, ...]


class MonsterMoved(Event, Tagged, frozen=True):
    monster: Monster
    path: Path


class MonsterRolledFor(Event, Tagged, frozen=True):
    """Kill or stun dice against a monster."""

    monster: Monster
    aim: EffectKind
    faces: Faces
    need: int


class MonsterDied(Event, Tagged, frozen=True):
    monster: Monster
    by: tuple[CrewId, ...]


class Mauled(Event, Tagged, frozen=True):
    """Monsters' dice against a crew member."""

    crew: CrewId
    area: AreaId
    attackers: tuple[Monster, ...]
    faces: Faces
    need: int


class CrewRolledFor(Event, Tagged, frozen=True):
    """The crew's own fuel or gas against one of them."""

    crew: CrewId
    area: AreaId
    aim: EffectKind
    faces: Faces
    need: int


class CrewDied(Event, Tagged, frozen=True):
    crew: CrewId
    area: AreaId
    eater: Monster | None = None


class Dropped(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    area: AreaId


class Grabbed(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    area: AreaId
    was_live: bool = False


class GrabTied(Event, Tagged, frozen=True):
    weapon: WeaponId
    faces: dict[CrewId, int]


class GrabMissed(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId


class CrewMoved(Event, Tagged, frozen=True):
    crew: CrewId
    path: Path


class Punched(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster


class Fired(Event, Tagged, frozen=True):
    """`monster` is given when the weapon hits only that one."""

    crew: CrewId
    weapon: WeaponId
    area: AreaId
    target: AreaId
    monster: Monster | None = None


class Lapsed(Event, Tagged, frozen=True):
    """A crew member's action came to nothing, for want of its weapon."""

    crew: CrewId


class FenceStruck(Event, Tagged, frozen=True):
    weapon: WeaponId
    area: AreaId


class FenceSpent(Event, Tagged, frozen=True):
    """A live fence struck for the last of its `uses`."""

    weapon: WeaponId
    area: AreaId


class Revealed(Event, Tagged, frozen=True):
    weapon: WeaponId
    effect: Effect
    area: AreaId


class Mixed(Event, Tagged, frozen=True):
    """Untried weapons met in one area. `effect` came from a fresh cup, and says nothing about them."""

    weapons: tuple[WeaponId, ...]
    effect: Effect
    area: AreaId


class UsedUp(Event, Tagged, frozen=True):
    """A weapon left its user's hands. `area` is where it now lies, unless it is spent."""

    crew: CrewId
    weapon: WeaponId
    after: After
    area: AreaId | None = None


class Activated(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    area: AreaId


class SelfDestructed(Event, Tagged, frozen=True):
    crew: CrewId


class Woke(Event, Tagged, frozen=True):
    crew: tuple[CrewId, ...] = ()
    monsters: tuple[Monster, ...] = ()


class HandedOver(Event, Tagged, frozen=True):
    crew: CrewId
    player: int


class Ended(Event, Tagged, frozen=True):
    ending: Ending
