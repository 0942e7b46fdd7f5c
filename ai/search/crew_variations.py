"""Other orders for the crew: whole plans made to other weights, and changes to one crew member's order."""

from collections.abc import Iterator

from msgspec.structs import replace

from ai.crew import Weights
from ai.modules import leaves_the_fight
from game import drafts
from game.chance import Dice
from game.decisions import Order, Punch, SelfDestruct, Use
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan, wields

_USUAL = Weights()


def _times(**factors: float) -> Weights:
    return replace(_USUAL, **{name: getattr(_USUAL, name) * factor for name, factor in factors.items()})


STYLES = (
    _USUAL,
    _times(caution=4, caution_on_the_march=2, split_attack=0.2),
    _times(curiosity=0.3, untried=0.6, armoury=0),
    _times(egg=1.8, fragment=1.5, adult=0.8),
    _times(adult=1.6, stun=1.7, rescue=2.7, start_caution=0.25),
    _times(curiosity=2, fetching=2, keeping=1.6, armoury=6),
    _times(caution=0, caution_on_the_march=0.3, teamwork=0.55, advance=2.5),
    _times(baby=1.4, egg=0.7, fragment=0.7, rally=4),
)
"""The first is the heuristic's own. There are few, since each one has its own tables."""


def other_orders(plan: Plan, crew: CrewId, dice: Dice) -> Iterator[Order]:
    """Legal orders for him, in a random order. Like monsters in one area count once, unless they are under attack."""
    view, present = plan.view, plan.orders[crew]
    here = view.crew[crew].area
    hands = [(present.grab, present.drop)]
    if not present.drop:  # A mate may be counting on a drop.
        free = plan.within_grasp(crew)
        for mate, order in plan.orders.items():
            if mate != crew and order.grab in free and view.crew[mate].area == here:
                free.remove(order.grab)
        hands += [(kind, False) for kind in (None, *dict.fromkeys(free)) if kind != present.grab]
    aimed_at = [getattr(order.action, "monster", None) for mate, order in plan.orders.items() if mate != crew]
    starts = [Order(*hand, None if goal == here else goal) for hand in hands for goal in plan.walks(crew)]
    for start in dice.shuffled(starts):
        targets: dict[object, Order] = {}
        for action in drafts.action_options(plan, crew, start):
            key: object = action
            if (
                isinstance(action, SelfDestruct)
                or leaves_the_fight(view, action)
                or (action.whole_turn and present.drop)
            ):
                continue
            if isinstance(action, Use) and action.area and not _worth_a_shot(plan, crew, start, action.area):
                continue
            if (number := getattr(action, "monster", None)) in view.monsters and number not in aimed_at:
                monster = view.monsters[number]
                key = type(action), monster.area, monster.stage, monster.stun
            targets.setdefault(key, Order(start.grab, start.drop, start.move, action))
        # With a monster to punch, standing idle is never better.
        idle = [] if any(isinstance(order.action, Punch) for order in targets.values()) else [start]
        yield from (order for order in (*dice.shuffled(targets.values()), *idle) if order != present)


def _worth_a_shot(plan: Plan, crew: CrewId, start: Order, target: AreaId) -> bool:
    weapon = wields(plan.view, crew, start)
    return bool(weapon and plan.view.monsters_in(plan.view.level.blast(weapon, target)))
