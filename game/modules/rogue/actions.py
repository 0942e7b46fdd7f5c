"""The orders that these rules add: a med kit, and four powers."""

from typing import Any

from game.decisions import Action, Order
from game.model.tagged import Tagged
from game.modules.rogue.settings import settings_of, sheets_of
from game.modules.rogue.state import condition, kits, state_of
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.orders import ActionRule, Plan, stands_in, wields
from game.tabletop.rogue.psionics import Power
from game.view import View


class RogueHeal(Action, Tagged, frozen=True):
    crew: CrewId


class RogueBlast(Action, Tagged, frozen=True):
    monster: Number


class RogueSuggest(Action, Tagged, frozen=True):
    monster: Number


class RogueSense(Action, Tagged, frozen=True):
    """Psychometry, on the weapon that he holds."""


class RogueFetch(Action, Tagged, frozen=True):
    weapon: WeaponId
    area: AreaId


def _has(view: View, crew: CrewId, power: Power) -> bool:
    return sheets_of(view.level)[crew].power is power


def _lacks(view: View, crew: CrewId, power: Power) -> str | None:
    return None if _has(view, crew, power) else f"{view.name(crew)} does not have the power of {power}"


def _heals(plan: Plan, crew: CrewId, order: Order) -> list[RogueHeal]:
    return [RogueHeal(patient) for patient in plan.view.crew] if kits(plan.view, crew) > 0 else []


def _heal_refusal(plan: Plan, crew: CrewId, order: Order, heal: RogueHeal) -> str | None:
    """It goes by where the patient starts, so that his own order cannot make this one illegal."""
    view, patient = plan.view, heal.crew
    if kits(view, crew) <= 0:
        return f"{view.name(crew)} has no med kit; the Sick Bay has more"
    if patient not in view.crew:
        return "only the living can be healed"
    if not condition(view, patient).wounds:
        return f"{view.name(patient)} is unhurt"
    area = stands_in(view, crew, order)
    if patient != crew and area != view.crew[patient].area:
        return f"{view.name(patient)} is not in {view.level.ship.name(area)}"
    return None


def _on_a_monster(kind: type[RogueBlast | RogueSuggest], power: Power) -> ActionRule[Any]:
    def candidates(plan: Plan, crew: CrewId, order: Order) -> list[Action]:
        return [kind(number) for number in plan.view.monsters] if _has(plan.view, crew, power) else []

    def refusal(plan: Plan, crew: CrewId, order: Order, action: RogueBlast | RogueSuggest) -> str | None:
        view, monster = plan.view, plan.view.monsters.get(action.monster)
        if why := _lacks(view, crew, power):
            return why
        if monster is None:
            return f"there is no monster {action.monster}"
        if monster.area not in view.level.ship.sight[stands_in(view, crew, order)]:
            return f"{view.name(crew)} cannot see {monster.name}"
        if kind is RogueSuggest and (monster.stun or not view.level.stages[monster.stage].move):
            return f"{monster.name} cannot move, so it cannot be turned aside"
        return None

    return ActionRule(candidates, refusal)


def _sense_refusal(plan: Plan, crew: CrewId, order: Order, action: RogueSense) -> str | None:
    view, weapon = plan.view, wields(plan.view, crew, order)
    if why := _lacks(view, crew, Power.PSYCHOMETRY):
        return why
    if weapon is None:
        return f"{view.name(crew)} must hold a weapon to sense it"
    if weapon in view.known or weapon in state_of(view).weapons:
        return f"the {view.level.weapons[weapon].name} has no more to tell"
    return None


def _fetches(plan: Plan, crew: CrewId, order: Order) -> list[RogueFetch]:
    if not _has(plan.view, crew, Power.TELEKINESIS):
        return []
    return list(dict.fromkeys(RogueFetch(it.kind, area) for area, lying in plan.view.floor.items() for it in lying))


def _fetch_refusal(plan: Plan, crew: CrewId, order: Order, fetch: RogueFetch) -> str | None:
    view, reach = plan.view, settings_of(plan.view.level).fetch_reach
    if why := _lacks(view, crew, Power.TELEKINESIS):
        return why
    if not any(piece.kind == fetch.weapon for piece in view.floor.get(fetch.area, ())):
        return "no such weapon lies there"
    if not 0 < view.level.ship.distance[stands_in(view, crew, order)][fetch.area] <= reach:
        return f"telekinesis fetches from 1 to {reach} areas away"
    return None


RULES: dict[type[Action], ActionRule[Any]] = {
    RogueHeal: ActionRule(_heals, _heal_refusal),
    RogueBlast: _on_a_monster(RogueBlast, Power.BLAST),
    RogueSuggest: _on_a_monster(RogueSuggest, Power.SUGGESTION),
    RogueSense: ActionRule(lambda *_: [RogueSense()], _sense_refusal),
    RogueFetch: ActionRule(_fetches, _fetch_refusal),
}
