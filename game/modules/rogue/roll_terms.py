"""The test for each of the crew's attempts. The rules and the bots both ask here."""

from typing import NamedTuple

from game.decisions import Order
from game.modules.rogue.settings import settings_of, sheets_of
from game.pieces import CrewId, Monster
from game.rules.orders import stands_in
from game.tabletop.rogue import combat
from game.tabletop.rogue.combat import Range
from game.tabletop.rogue.rolls import Trial
from game.view import View


class FiringPosition(NamedTuple):
    distance: Range
    cover: int
    aimed: bool


def firing_position(view: View, crew: CrewId, order: Order, monster: Monster) -> FiringPosition:
    """One who shoots into another area without moving has had the turn to aim."""
    settings, ship, area = settings_of(view.level), view.level.ship, stands_in(view, crew, order)
    steps = ship.distance[area][monster.area]
    cover = 0 if monster.area in ship.section[area] else settings.hatch_cover
    return FiringPosition(settings.range_at(steps), cover, steps > 0 and order.move is None)


def attack(view: View, crew: CrewId, monster: Monster, position: FiringPosition) -> Trial:
    """An Egg or a stunned monster does not resist, so that is a target test."""
    settings, (distance, cover, aimed) = settings_of(view.level), position
    bonus = combat.attack_bonus(sheets_of(view.level)[crew].attributes.fighting, distance, aimed)
    if monster.stun or not view.level.stages[monster.stage].dice:
        return Trial(bonus, settings.helpless_target + combat.defence_bonus(cover=cover))
    return combat.attack(bonus, combat.defence_bonus(max(0, settings.monsters[monster.stage].fighting), cover))


def dodge(view: View, crew: CrewId) -> Trial:
    """To get clear of the crew's own fuel or gas."""
    return Trial(sheets_of(view.level)[crew].attributes.fighting, settings_of(view.level).dodge_target)


def heal(view: View, crew: CrewId) -> Trial:
    return Trial(sheets_of(view.level)[crew].attributes.scientific, settings_of(view.level).heal_target)


def power(view: View, crew: CrewId, monster: Monster | None = None) -> Trial:
    settings, empathy = settings_of(view.level), sheets_of(view.level)[crew].attributes.empathy
    if monster is None:
        return Trial(empathy, settings.power_target)
    return combat.attack(empathy, settings.monsters[monster.stage].empathy)
