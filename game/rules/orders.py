"""Which orders are legal (rule 5), judged on the position at the start of the crew's turn."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from game.decisions import Action, Fault, Order, Orders
from game.model.ship import Path
from game.pieces import ADULT, BABY, AreaId, CrewId, WeaponId
from game.view import View

A = TypeVar("A", bound=Action)


def crew_stops(view: View) -> set[AreaId]:
    """The areas that end a crew member's move."""
    monsters = view.monsters.values()
    return {it.area for it in monsters if (it.stage is BABY or it.stage is ADULT) and not it.stun} | view.fenced()


class Plan:
    """A draft of orders on its position: what each crew member can do, given what the others do."""

    def __init__(self, view: View, draft: Orders) -> None:
        self.view = view
        self.orders = draft.orders
        self.stops = crew_stops(view)

    @cached_property
    def _dropped(self) -> dict[AreaId, list[tuple[CrewId, WeaponId]]]:
        dropped: dict[AreaId, list[tuple[CrewId, WeaponId]]] = {}
        for crew, order in self.orders.items():
            if order.drop and (member := self.view.crew.get(crew)) and member.weapon:
                dropped.setdefault(member.area, []).append((crew, member.weapon.kind))
        return dropped

    def lying_by(self, crew: CrewId) -> list[WeaponId]:
        """One entry for each idle piece in his area, once the others have made their drops."""
        area = self.view.crew[crew].area
        lying = [weapon.kind for weapon in self.view.floor.get(area, ())]
        return lying + [kind for other, kind in self._dropped.get(area, ()) if other != crew]

    def within_grasp(self, crew: CrewId) -> list[WeaponId]:
        """One entry for each piece that he can grab."""
        if not self.view.level.crew[crew].has_hands:
            return []
        area = self.view.crew[crew].area
        return self.lying_by(crew) + [fence.weapon.kind for fence in self.view.fences if fence.area == area]

    def walks(self, crew: CrewId) -> Mapping[AreaId, Path]:
        """A path to each area that he can end his move in, his own included."""
        return self.view.level.ship.walks(self.view.crew[crew].area, self.view.allowance(crew), self.stops)

    def path(self, crew: CrewId, goal: AreaId) -> Path | None:
        view = self.view
        return view.level.ship.path(view.crew[crew].area, goal, view.allowance(crew), self.stops)


def stands_in(view: View, crew: CrewId, order: Order) -> AreaId:
    """Where he is when he acts."""
    return order.move or view.crew[crew].area


def wields(view: View, crew: CrewId, order: Order) -> WeaponId | None:
    """What he holds when he acts, if his grab succeeds."""
    held = view.crew[crew].weapon
    return order.grab or (held.kind if held and not order.drop else None)


@dataclass(frozen=True)
class ActionRule(Generic[A]):
    """One kind of action. Both functions take an order whose drop, grab and move are legal."""

    candidates: Callable[[Plan, CrewId, Order], list[A]]
    """The actions worth offering, before `refusal` sifts them."""
    refusal: Callable[[Plan, CrewId, Order, A], str | None]


ActionRules = Mapping[type[Action], ActionRule[Any]]
Restriction = Callable[[Plan, CrewId, Order], str | None]
"""A rule module's reason to refuse an order that is otherwise legal."""


def faults(actions: ActionRules, restrictions: Sequence[Restriction], view: View, draft: Orders) -> list[Fault]:
    plan = Plan(view, draft)
    return [
        Fault(why, crew)
        for crew, order in draft.orders.items()
        if (why := refusal(actions, restrictions, plan, crew, order))
    ]


def refusal(
    actions: ActionRules, restrictions: Sequence[Restriction], plan: Plan, crew: CrewId, order: Order
) -> str | None:
    """Why `crew` cannot be given `order`, if he cannot."""
    why = _standard_refusal(actions, plan, crew, order)
    for restriction in restrictions:
        why = why or restriction(plan, crew, order)
    return why


def _standard_refusal(actions: ActionRules, plan: Plan, crew: CrewId, order: Order) -> str | None:
    view, action = plan.view, order.action
    if crew not in view.crew:
        return view.absence(crew) if crew in view.owners else f"{crew!r} is not aboard"
    if view.crew[crew].stun:
        return f"{view.name(crew)} is stunned"
    if action and action.whole_turn and (order.drop or order.grab or order.move not in (None, view.crew[crew].area)):
        return f"that takes {view.name(crew)}'s whole turn, so it allows no drop, grab or move"
    if why := _hands_refusal(plan, crew, order) or _move_refusal(plan, crew, order.move):
        return why
    if action is None:
        return None
    rule = actions.get(type(action))
    return rule.refusal(plan, crew, order, action) if rule else "this level has no such action"


def _hands_refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    view = plan.view
    if order.drop and order.grab:
        return f"{view.name(crew)} can drop or grab, not both; a grab leaves the old weapon behind anyway"
    if order.drop and not view.crew[crew].weapon:
        return f"{view.name(crew)} has nothing to drop"
    if order.grab is None or order.grab in plan.within_grasp(crew):
        return None
    if not view.level.crew[crew].has_hands:
        return f"{view.name(crew)} cannot hold a weapon"
    if order.grab not in view.level.weapons:
        return f"there is no weapon {order.grab!r}"
    area = view.level.ship.name(view.crew[crew].area)
    return f"no {view.level.weapons[order.grab].name} lies in {area}, where {view.name(crew)} starts the turn"


def _move_refusal(plan: Plan, crew: CrewId, goal: AreaId | None) -> str | None:
    if goal is None or plan.path(crew, goal):
        return None
    view, ship = plan.view, plan.view.level.ship
    if goal not in ship.areas:
        return f"there is no area {goal!r}"
    start, allowance = view.crew[crew].area, view.allowance(crew)
    path = ship.open_walks(start, allowance).get(goal)
    if path is None:
        return f"{ship.name(goal)} is {ship.distance[start][goal]} areas away, and {view.name(crew)} moves {allowance}"
    stop = next(area for area in path[1:] if area in plan.stops)
    cause = "the live fence" if stop in view.fenced() else "an awake monster"
    return f"{view.name(crew)} cannot reach {ship.name(goal)}: {cause} in {ship.name(stop)} ends the move there"
