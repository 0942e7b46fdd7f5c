"""What happens under these rules. `health` is the hit points that are left."""

from enum import StrEnum

from game.engine.events import Event
from game.model.tagged import Tagged
from game.modules.rogue.state import Omen
from game.pieces import AreaId, CrewId, Monster, WeaponId
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.rolls import TrialRoll


class Purpose(StrEnum):
    ATTACK = "attack"
    DEFEND = "defence"
    DODGE = "dodge"
    HEAL = "heal"
    BLAST = "blast"
    PSYCHOMETRY = "psychometry"
    TELEKINESIS = "telekinesis"
    SUGGESTION = "suggestion"


class RogueRolled(Event, Tagged, frozen=True):
    crew: CrewId
    purpose: Purpose
    roll: TrialRoll
    monster: Monster | None = None


class RogueRanged(Event, Tagged, frozen=True):
    """The coming attack is from another area."""

    crew: CrewId
    distance: Range
    aimed: bool


class RogueCovered(Event, Tagged, frozen=True):
    """A hatch stands in the way of the coming attack."""

    monster: Monster


class RogueLuckUsed(Event, Tagged, frozen=True):
    crew: CrewId


class RogueJinxed(Event, Tagged, frozen=True):
    """Bad luck spoils a success."""

    crew: CrewId


class RogueMonsterHurt(Event, Tagged, frozen=True):
    monster: Monster
    damage: int
    health: int


class RogueMonsterDazed(Event, Tagged, frozen=True):
    """Non-lethal damage, which stuns it at zero."""

    monster: Monster
    damage: int
    health: int


class RogueWounded(Event, Tagged, frozen=True):
    crew: CrewId
    damage: int
    absorbed: int
    health: int


class RogueSlowed(Event, Tagged, frozen=True):
    crew: CrewId
    allowance: int


class RogueFell(Event, Tagged, frozen=True):
    crew: CrewId


class RogueFinishedOff(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster | None = None


class RogueHealed(Event, Tagged, frozen=True):
    """By a med kit."""

    crew: CrewId
    by: CrewId
    health: int


class RogueNursed(Event, Tagged, frozen=True):
    """By a turn in the Sick Bay."""

    crew: CrewId
    health: int


class RogueRevived(Event, Tagged, frozen=True):
    crew: CrewId


class RogueRestocked(Event, Tagged, frozen=True):
    crew: CrewId
    kits: int


class RoguePushed(Event, Tagged, frozen=True):
    crew: CrewId


class RogueBlasted(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster


class RogueSensed(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    omen: Omen


class RogueFetched(Event, Tagged, frozen=True):
    crew: CrewId
    weapon: WeaponId
    area: AreaId


class RogueTurnedAside(Event, Tagged, frozen=True):
    crew: CrewId
    monster: Monster
