"""What changes a sheet between fights: powers, healing, rest and levels."""

from dataclasses import replace
from enum import StrEnum
from math import ceil

from game.tabletop.rogue.combat import after_damage
from game.tabletop.rogue.psionics import PUSH_WOUNDS
from game.tabletop.rogue.sheet import HEALING_PER_HIT_POINT, HIT_POINTS, Attribute, Sheet

MED_KIT = 1


class Care(StrEnum):
    REST = "rest"
    SICKBAY = "sickbay"
    HOSPITAL = "hospital"


DAYS_PER_HIT_POINT = {Care.REST: 7, Care.SICKBAY: 3, Care.HOSPITAL: 2}


def hurt(sheet: Sheet, damage: int, lethal: bool = True) -> Sheet:
    return sheet.with_health(after_damage(sheet.health, damage, lethal))


def healed(sheet: Sheet, hit_points: int) -> Sheet:
    return sheet if sheet.health < 0 else sheet.with_health(sheet.health + hit_points)


def rested(sheet: Sheet, days: int, care: Care = Care.REST) -> Sheet:
    """Days add up from one rest to the next, whatever the care. One night is enough to bring a failed power back."""
    hit_points, healing = divmod(sheet.healing + days * _healing_in_a_day(care), HEALING_PER_HIT_POINT)
    return healed(replace(sheet, healing=healing, power_failed=sheet.power_failed and not days), hit_points)


def days_to_next_hit_point(sheet: Sheet, care: Care) -> int:
    return ceil((HEALING_PER_HIT_POINT - sheet.healing) / _healing_in_a_day(care))


def _healing_in_a_day(care: Care) -> int:
    return HEALING_PER_HIT_POINT // DAYS_PER_HIT_POINT[care]


def spend_luck(sheet: Sheet, points: int = 1) -> Sheet:
    return replace(sheet, luck_spent=sheet.luck_spent + points)


def new_session(sheet: Sheet) -> Sheet:
    return replace(sheet, luck_spent=0)


def after_power(sheet: Sheet, success: bool) -> Sheet:
    """A power that has failed is being pushed, which wounds him whatever the dice say."""
    return hurt(sheet, PUSH_WOUNDS) if sheet.power_failed else replace(sheet, power_failed=not success)


def survived(sheet: Sheet, adventures: int) -> Sheet:
    return replace(sheet, adventures=sheet.adventures + adventures)


def advanced(sheet: Sheet, advance: str) -> Sheet:
    """Spend a level's point on an attribute, or on `HIT_POINTS`."""
    sheet = replace(sheet, advances=(*sheet.advances, advance))
    if advance == HIT_POINTS:
        return replace(sheet, hit_points=sheet.hit_points + 1)
    return replace(sheet, attributes=sheet.attributes.raised(Attribute(advance)))
