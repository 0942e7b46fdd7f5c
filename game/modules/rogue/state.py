"""What the module remembers: everybody's condition, and what Psychometry has hinted."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.effects import Effect
from game.model.tagged import Tagged
from game.modules.rogue.settings import settings_of, sheets_of
from game.pieces import CrewId, Monster, Number, WeaponId
from game.tabletop.rogue.gear import ARMOUR
from game.view import ModuleState, View


class Omen(StrEnum):
    """What a weapon does for the crew's cause."""

    HELPS = "helps"
    HARMS = "harms"
    NEITHER = "neither"

    @classmethod
    def of(cls, effect: Effect) -> "Omen":
        return cls.HARMS if effect.harmful else cls.HELPS if effect.helpful else cls.NEITHER


class Condition(Struct, frozen=True, omit_defaults=True):
    wounds: int = 0
    luck_spent: int = 0
    power_failed: bool = False
    kits_used: int = 0
    """Below zero for one who has taken a kit that he was never issued."""


class RogueState(ModuleState, Tagged, frozen=True):
    """Its tables are replaced, never changed."""

    crew: dict[CrewId, Condition] = {}
    monster_wounds: dict[Number, int] = {}
    weapons: dict[WeaponId, Omen] = {}


_SECTION = Section("rogue", RogueState())
state_of, update = _SECTION.state_of, _SECTION.update
_FRESH = Condition()


def condition(view: View, crew: CrewId) -> Condition:
    return state_of(view).crew.get(crew, _FRESH)


def set_condition(game: WorkingState, crew: CrewId, **changes: int) -> None:
    update(game, crew=state_of(game).crew | {crew: replace(condition(game, crew), **changes)})


def health(view: View, crew: CrewId) -> int:
    return sheets_of(view.level)[crew].hit_points - condition(view, crew).wounds


def protection(view: View, crew: CrewId, modern: bool) -> int:
    return ARMOUR[sheets_of(view.level)[crew].armour].protection(modern)


def luck_left(view: View, crew: CrewId) -> int:
    return sheets_of(view.level)[crew].luck_left - condition(view, crew).luck_spent


def kits(view: View, crew: CrewId) -> int:
    return settings_of(view.level).issued_kits(crew) - condition(view, crew).kits_used


def monster_health(view: View, monster: Monster) -> int:
    """Wounds outlast a change of stage, but a monster that is awake always has a hit point."""
    whole = settings_of(view.level).monsters[monster.stage].hit_points
    return max(whole - state_of(view).monster_wounds.get(monster.number, 0), 0 if monster.stun else 1)


def fits_omen(view: View, weapon: WeaponId, chit: Effect) -> bool:
    return state_of(view).weapons.get(weapon) in (None, Omen.of(chit))
