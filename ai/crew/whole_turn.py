"""The actions that take a whole turn: switching fences, and the self-destruct, which turns a lost game into a draw."""

from ai.crew.planner import PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from game import drafts
from game.decisions import Order, Orders, SelfDestruct
from game.model.level import Trait
from game.pieces import CrewId, WeaponId

_BLOW_UP = Order(action=SelfDestruct())


def activation_gain(planner: Planner, pending: PendingCrew, fence: RatedWeapon) -> float:
    """What a live fence in his area does to the monsters there, and to those that he lures in."""
    weights, distance = planner.weights, planner.level.ship.distance[pending.area]
    gain = caught = 0.0
    for area, groups in planner.targets.items():
        for survivor, numbers in groups.items():
            if area in distance and distance[area] <= survivor.move:
                coming = len(numbers) * (1.0 if area == pending.area else weights.fence_catch)
                caught += coming
                gain += coming * fence.gains_of[survivor][0]
    if fence.untried and fence.kind not in planner.tested:
        gain += min(1.0, caught) * weights.curiosity * fence.handiness * planner.foresight
    return gain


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


def strength_of(planner: Planner, crew: CrewId) -> float:
    """His fists or his weapon, in the unit of `Planner.menace`."""
    held = planner.view.crew[crew].weapon
    rated = planner.ratings.get(held.kind) if held else None
    return max(planner.weights.die * planner.level.crew[crew].dice, rated.worth if rated else 0.0)


def all_is_lost(planner: Planner) -> bool:
    weights, view = planner.weights, planner.view
    strength = 0.0
    for crew in view.crew:
        strength += strength_of(planner, crew)
        if strength * weights.despair >= planner.menace:
            return False
    # Monsters that cannot bite yet leave time to try something else.
    bite = sum(view.level.stages[monster.stage].dice for monster in view.monsters.values())
    return all(planner.odds.to_eat(view, crew)[bite] > 0.5 for crew in view.crew)


def order_self_destruct(planner: Planner) -> None:
    """Set off the self-destruct, or send those who know the code to a bridge."""
    ship = planner.level.ship
    officers = [pending for pending in planner.waiting.values() if Trait.DESTRUCT in pending.stats.traits]
    for pending in officers:
        if not drafts.order_refusal(planner.view, Orders(planner.orders), pending.crew, _BLOW_UP):
            planner.stop_counting_on(pending)
            planner.give(pending, _BLOW_UP)
            return
    to_bridge = ship.distance_to_nearest(ship.bridges)
    for pending in officers:
        if pending.area in to_bridge:
            goal = min(planner.clear_of_blasts(pending) or pending.reach, key=to_bridge.__getitem__)
            if to_bridge[goal] < to_bridge[pending.area]:
                planner.stop_counting_on(pending)
                planner.give(pending, Order(move=goal))
