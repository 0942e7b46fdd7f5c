"""The orders that the stress system adds, and when they are legal.

Legality never rests on a mate's order, which another player may still change. An action whose mate turns out to be
elsewhere comes to nothing.
"""

from collections.abc import Callable
from typing import Any

from game.decisions import STAND_STILL, Action, Order
from game.model.tagged import Tagged
from game.modules.stress.state import condition, is_empty
from game.pieces import AreaId, CrewId
from game.rules.orders import ActionRule, Plan, stands_in
from game.tabletop.stress.panic import Panic
from game.view import View


class StressHelp(Action, Tagged, frozen=True):
    """Add a die to the roll of a mate in his area."""

    crew: CrewId


class StressCommand(Action, Tagged, frozen=True):
    """End the panic of a mate in his area or the next."""

    crew: CrewId


class StressTreat(Action, Tagged, frozen=True):
    """Wake a mate in his area who is out cold."""

    crew: CrewId


class StressSneak(Action, Tagged, frozen=True):
    """Take one more step, past the monsters who ended his move."""

    area: AreaId


class StressReload(Action, Tagged, frozen=True):
    pass


def in_earshot(view: View, area: AreaId, other: AreaId) -> bool:
    return other in view.level.ship.adjacent[area]


def held_by_panic(view: View, crew: CrewId) -> bool:
    """Whether it is panic that keeps him from acting. He who only trembles can act."""
    return condition(view, crew).panic not in (None, Panic.TREMBLE)


def _ends_in(plan: Plan, crew: CrewId) -> AreaId:
    return stands_in(plan.view, crew, plan.orders.get(crew, STAND_STILL))


def _mates_by(plan: Plan, crew: CrewId, order: Order) -> list[CrewId]:
    area = stands_in(plan.view, crew, order)
    return [mate for mate in plan.view.crew if mate != crew and _ends_in(plan, mate) == area]


def _for_a_mate(candidates: Callable[..., Any], refusal: Callable[..., str | None]) -> ActionRule[Any]:
    """The rule of an action that is done for another living crew member."""

    def checked(plan: Plan, crew: CrewId, order: Order, action: StressHelp | StressCommand | StressTreat) -> str | None:
        view, mate = plan.view, action.crew
        if mate == crew:
            return f"{view.name(crew)} can do that only for somebody else"
        if mate not in view.crew:
            return f"{view.name(mate) if mate in view.owners else repr(mate)} is not among the living"
        return refusal(plan, crew, order, action)

    return ActionRule(candidates, checked)


def _helps(plan: Plan, crew: CrewId, order: Order) -> list[StressHelp]:
    actions = {mate: plan.orders.get(mate, STAND_STILL).action for mate in _mates_by(plan, crew, order)}
    rollers = (mate for mate, action in actions.items() if action and not isinstance(action, StressHelp | StressReload))
    return [StressHelp(mate) for mate in rollers]


def _help_refusal(plan: Plan, crew: CrewId, order: Order, action: StressHelp) -> str | None:
    view, mate = plan.view, action.crew
    return f"{view.name(mate)} is stunned, and makes no roll to help with" if view.crew[mate].stun else None


def _commands(plan: Plan, crew: CrewId, order: Order) -> list[StressCommand]:
    view, area = plan.view, stands_in(plan.view, crew, order)
    panicking = (mate for mate in view.crew if condition(view, mate).panic)
    return [StressCommand(mate) for mate in panicking if in_earshot(view, area, _ends_in(plan, mate))]


def _command_refusal(plan: Plan, crew: CrewId, order: Order, action: StressCommand) -> str | None:
    view, mate = plan.view, action.crew
    if not condition(view, mate).panic:
        return f"{view.name(mate)} is not panicking"
    if view.crew[mate].stun and not in_earshot(view, stands_in(view, crew, order), view.crew[mate].area):
        return f"{view.name(mate)} is too far off: a command carries only to the next area"
    return None


def _treatments(plan: Plan, crew: CrewId, order: Order) -> list[StressTreat]:
    return [StressTreat(mate) for mate in _mates_by(plan, crew, order)]


def _treat_refusal(plan: Plan, crew: CrewId, order: Order, action: StressTreat) -> str | None:
    view, mate = plan.view, action.crew
    if not view.crew[mate].stun or held_by_panic(view, mate):
        return f"{view.name(mate)} is not out cold"
    if view.crew[mate].area != stands_in(view, crew, order):
        return f"{view.name(crew)} must end his move in {view.level.ship.name(view.crew[mate].area)} to treat him"
    return None


def _sneaks(plan: Plan, crew: CrewId, order: Order) -> list[StressSneak]:
    return [StressSneak(area) for area in plan.view.level.ship.neighbours[order.move]] if order.move else []


def _sneak_refusal(plan: Plan, crew: CrewId, order: Order, action: StressSneak) -> str | None:
    view, ship = plan.view, plan.view.level.ship
    blocked = stands_in(view, crew, order)
    if blocked == view.crew[crew].area or blocked not in plan.stops or blocked in view.fenced():
        return f"{view.name(crew)} can sneak only past monsters who end his move, and never through a live fence"
    if action.area not in ship.neighbours[blocked]:
        return f"he can sneak only to an area next to {ship.name(blocked)}"
    if len(plan.path(crew, blocked) or ()) > view.allowance(crew):
        return f"{view.name(crew)} has no step left once he is in {ship.name(blocked)}"
    return None


def _reload_refusal(plan: Plan, crew: CrewId, order: Order, action: StressReload) -> str | None:
    if order.grab or order.drop or not is_empty(plan.view, plan.view.crew[crew].weapon):
        return f"{plan.view.name(crew)} must start the turn with an empty weapon, and keep it, to reload"
    return None


RULES: dict[type[Action], ActionRule[Any]] = {
    StressHelp: _for_a_mate(_helps, _help_refusal),
    StressCommand: _for_a_mate(_commands, _command_refusal),
    StressTreat: _for_a_mate(_treatments, _treat_refusal),
    StressSneak: ActionRule(_sneaks, _sneak_refusal),
    StressReload: ActionRule(lambda *_: [StressReload()], _reload_refusal),
}
