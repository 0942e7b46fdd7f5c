"""Attacks, damage and hit points."""

from enum import StrEnum

from game.chance import Dice
from game.tabletop.rogue.rolls import Form, Trial

FEET_PER_HIT_POINT = 5
DARKNESS = 2
DEAD = -1
"""Hit points are not counted any further down."""


class Rating(StrEnum):
    """The one scale for weapons and for armour."""

    LIGHT = "L"
    MEDIUM = "M"
    HEAVY = "V"
    EXTRA_HEAVY = "X"


class Range(StrEnum):
    POINT_BLANK = "point-blank"
    CLOSE = "close"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"


DAMAGE = dict(zip(Rating, (2, 3, 4, 8), strict=True))
PROTECTION = dict(zip(Rating, (1, 2, 3, 5), strict=True))
RANGE_BONUS = dict(zip(Range, (1, 0, -1, -2, -3), strict=True))


def attack_bonus(fighting: int, distance: Range = Range.CLOSE, aiming: int = 0) -> int:
    """`aiming` is the number of turns spent on it."""
    return fighting + RANGE_BONUS[distance] + aiming


def defence_bonus(dodging: int = 0, cover: int = 0, dark: bool = False) -> int:
    """`dodging` is his Fighting, if he dodges. `cover` is the percentage of him that is hidden."""
    return dodging + (2 if cover >= 75 else 1 if cover >= 50 else 0) + DARKNESS * dark


def attack(attacker: int, defender: int) -> Trial:
    return Trial(attacker, defender, Form.CONTEST)


def defence(attacker: int, defender: int) -> Trial:
    """The same contest as `attack`, from the other side."""
    return Trial(defender, attacker, Form.DEFENCE)


def through_armour(damage: int, protection: int) -> int:
    return max(0, damage - protection)


def after_damage(hit_points: int, damage: int, lethal: bool = True) -> int:
    """No one blow takes him past zero. Only a lethal one that finds him there kills."""
    if hit_points > 0:
        return max(0, hit_points - damage)
    return DEAD if lethal and damage else hit_points


def movement(hit_points: int) -> int:
    """Feet in a turn of five seconds."""
    return FEET_PER_HIT_POINT * max(0, hit_points)


def initiative(dice: Dice, hit_points: int) -> int:
    return sum(dice.roll(2)) + hit_points
