"""What the module remembers: everybody's condition, and what Psychometry has hinted."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.effects import NONE, Effect
from game.pieces import CrewId, Monster, Number, WeaponId
from game.systems.rogue.aboard.figures import figures_of, sheets_of
from game.systems.rogue.gear import ARMOUR
from game.turn import Turn
from game.values import Tagged
from game.view import Section, View


class Omen(StrEnum):
    """What a weapon does for the crew's cause."""

    HELPS = "helps"
    HARMS = "harms"
    NEITHER = "neither"

    @classmethod
    def of(cls, effect: Effect) -> "Omen":
        return cls.HARMS if effect.harmful else cls.NEITHER if effect.kind is NONE else cls.HELPS


class Condition(Struct, frozen=True, omit_defaults=True):
    wounds: int = 0
    luck_spent: int = 0
    power_failed: bool = False
    kits_used: int = 0
    """Below zero for one who has taken a kit that he was never issued."""


class RogueState(Section, Tagged, frozen=True):
    """Its tables are replaced, never changed."""

    crew: dict[CrewId, Condition] = {}
    monster_wounds: dict[Number, int] = {}
    weapons: dict[WeaponId, Omen] = {}


_AT_START, _FRESH = RogueState(), Condition()


def state_of(view: View) -> RogueState:
    state = view.sections.get("rogue")
    return state if isinstance(state, RogueState) else _AT_START


def amend(turn: Turn, **changes: object) -> None:
    turn.sections["rogue"] = replace(state_of(turn), **changes)


def condition(view: View, crew: CrewId) -> Condition:
    return state_of(view).crew.get(crew, _FRESH)


def set_condition(turn: Turn, crew: CrewId, **changes: int) -> None:
    amend(turn, crew=state_of(turn).crew | {crew: replace(condition(turn, crew), **changes)})


def health(view: View, crew: CrewId) -> int:
    return sheets_of(view.level)[crew].hit_points - condition(view, crew).wounds


def protection(view: View, crew: CrewId, modern: bool) -> int:
    return ARMOUR[sheets_of(view.level)[crew].armour].protection(modern)


def luck_left(view: View, crew: CrewId) -> int:
    return sheets_of(view.level)[crew].luck_left - condition(view, crew).luck_spent


def kits(view: View, crew: CrewId) -> int:
    return figures_of(view.level).issued_kits(crew) - condition(view, crew).kits_used


def monster_health(view: View, monster: Monster) -> int:
    """Wounds outlast a change of stage, but a monster that is awake always has a hit point."""
    whole = figures_of(view.level).monsters[monster.stage].hit_points
    return max(whole - state_of(view).monster_wounds.get(monster.number, 0), 0 if monster.stun else 1)


def possible_chits(view: View, weapon: WeaponId) -> list[Effect]:
    """What an untried weapon may hold, given its omen."""
    omen = state_of(view).weapons.get(weapon)
    return [chit for chit in view.unseen_chits() if omen in (None, Omen.of(chit))]
