"""The self-destruct, which turns a lost game into a draw."""

from ai.crew.planner import Planner
from game import drafts
from game.decisions import Order, Orders, SelfDestruct
from game.model.level import Trait
from game.pieces import CrewId

_BLOW_UP = Order(action=SelfDestruct())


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
