"""The self-destruct, which turns a lost game into a draw."""

from ai.crew.briefing import Briefing
from game import drafts
from game.decisions import Order, Orders, SelfDestruct
from game.model.level import Trait
from game.pieces import CrewId

_BLOW_UP = Order(action=SelfDestruct())


def strength_of(briefing: Briefing, crew: CrewId) -> float:
    """His fists or his weapon, in the unit of `Briefing.menace`."""
    held = briefing.view.crew[crew].weapon
    arm = briefing.arms.get(held.kind) if held else None
    return max(briefing.weights.die * briefing.level.crew[crew].dice, arm.worth if arm else 0.0)


def all_is_lost(briefing: Briefing) -> bool:
    weights, view = briefing.weights, briefing.view
    strength = 0.0
    for crew in view.crew:
        strength += strength_of(briefing, crew)
        if strength * weights.despair >= briefing.menace:
            return False
    # Monsters that cannot bite yet leave time to try something else.
    bite = sum(view.level.stages[monster.stage].dice for monster in view.monsters.values())
    return all(briefing.odds.to_fell(view, crew)[bite] > 0.5 for crew in view.crew)


def scuttle(briefing: Briefing) -> None:
    """Set off the self-destruct, or send those who know the code to a bridge."""
    ship = briefing.level.ship
    officers = [hand for hand in briefing.waiting.values() if Trait.DESTRUCT in hand.stats.traits]
    for hand in officers:
        if not drafts.order_refusal(briefing.view, Orders(briefing.orders), hand.crew, _BLOW_UP):
            briefing.call_up(hand)
            briefing.give(hand, _BLOW_UP)
            return
    to_bridge = ship.distance_to_nearest(ship.bridges)
    for hand in officers:
        if hand.area in to_bridge:
            goal = min(briefing.clear_of_blasts(hand) or hand.reach, key=to_bridge.__getitem__)
            if to_bridge[goal] < to_bridge[hand.area]:
                briefing.call_up(hand)
                briefing.give(hand, Order(move=goal))
