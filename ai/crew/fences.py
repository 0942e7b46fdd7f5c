"""Switching fences on, and taking down those that help the monsters."""

from ai.crew.arsenal import Arm
from ai.crew.briefing import Briefing, Hand
from game.pieces import WeaponId


def activation_gain(briefing: Briefing, hand: Hand, fence: Arm) -> float:
    """What a live fence in his area does to the monsters there, and to those that he lures in."""
    weights, distance = briefing.weights, briefing.level.ship.distance[hand.area]
    gain = caught = 0.0
    for area, groups in briefing.targets.items():
        for outlook, numbers in groups.items():
            if area in distance and distance[area] <= outlook.move:
                coming = len(numbers) * (1.0 if area == hand.area else weights.fence_catch)
                caught += coming
                gain += coming * fence.blow[outlook][0]
    if fence.untried and fence.kind not in briefing.tested:
        gain += min(1.0, caught) * weights.curiosity * fence.handiness * briefing.foresight
    return gain


def harmful_fence(briefing: Briefing, hand: Hand) -> WeaponId | None:
    """A live fence in his area that feeds the monsters, and that a grab would switch off."""
    view = briefing.view
    for fence in view.fences:
        kind = fence.weapon.kind
        if fence.area == hand.area and hand.stats.has_hands and kind in view.known and view.known[kind].harmful:
            grabs = sum(
                order.grab == kind and view.crew[crew].area == hand.area for crew, order in briefing.orders.items()
            )
            # Idle ones are taken first, so it takes a grab for each piece.
            if grabs < briefing.plan.within_grasp(hand.crew).count(kind):
                return kind
    return None
