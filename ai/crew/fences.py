"""Switching fences on, and taking down those that help the monsters."""

from math import inf

from ai.crew.planner import PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from game.pieces import AreaId, WeaponId


def activation_gain(planner: Planner, pending: PendingCrew, fence: RatedWeapon) -> float:
    """What a live fence in his area does to the monsters there, and to those that he lures in."""
    weights, distance = planner.weights, planner.level.ship.distance[pending.area]
    gain = caught = 0.0
    for area, groups in planner.targets.items():
        for survivor, numbers in groups.items():
            if area in distance and distance[area] <= survivor.move:
                coming = len(numbers) * (1.0 if _is_the_lure(planner, pending, area) else weights.fence_catch)
                caught += coming
                gain += coming * fence.gains_of[survivor][0]
    if fence.untried and fence.kind not in planner.tested:
        gain += min(1.0, caught) * weights.curiosity * fence.worth * planner.foresight
    return gain


def _is_the_lure(planner: Planner, pending: PendingCrew, infested: AreaId) -> bool:
    """Whether monsters there have no choice but to come for him."""
    distance = planner.level.ship.distance[infested]
    mates = (distance.get(member.area, inf) for member in planner.view.crew.values() if member.area != pending.area)
    return infested == pending.area or (
        not planner.level.options.free_movement and distance[pending.area] < min(mates, default=inf)
    )


def harmful_fence(planner: Planner, pending: PendingCrew) -> WeaponId | None:
    """A live fence in his area that feeds the monsters, and that a grab would switch off."""
    view = planner.view
    for fence in view.fences:
        kind = fence.weapon.kind
        if fence.area == pending.area and pending.stats.has_hands and kind in view.known and view.known[kind].harmful:
            grabs = sum(
                order.grab == kind and view.crew[crew].area == pending.area for crew, order in planner.orders.items()
            )
            # Idle ones are taken first, so it takes a grab for each piece.
            if grabs < planner.plan.within_grasp(pending.crew).count(kind):
                return kind
    return None
