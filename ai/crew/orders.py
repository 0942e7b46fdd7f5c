"""The crew's orders, one crew member at a time, each building on those before."""

from collections.abc import Sequence

from ai.crew import fences, last_resort
from ai.crew.arsenal import Arm
from ai.crew.attack import best_punch, best_shot
from ai.crew.briefing import Briefing, Hand
from ai.crew.danger import Danger
from ai.crew.hand_overs import arrange_hand_overs
from ai.crew.march import Errands, March
from ai.crew.weights import Weights
from ai.systems import has_last_resort, tactics_of, urgent_orders
from game.decisions import Action, Activate, Order, Orders, Punch, Use
from game.model.level import After
from game.pieces import AreaId, CrewId
from game.view import View


def give_orders(view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> Orders:
    draft, crew = urgent_orders(view, draft, crew)
    if not crew:
        return draft
    modules, free, supposed = tactics_of(view.level), crew, view
    for tactics in modules:
        draft = tactics.first_orders(view, draft, free)
        free = [who for who in free if who not in draft.orders]
        supposed = tactics.supposing(supposed)
    draft = _standard_orders(supposed, draft, free, weights)
    for tactics in modules:
        draft = tactics.last_orders(view, draft, crew)
    return draft


def _standard_orders(view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> Orders:
    briefing = Briefing(view, draft, crew, weights)
    if last_resort.all_is_lost(briefing) and not has_last_resort(view):
        last_resort.scuttle(briefing)
    arrange_hand_overs(briefing)
    danger, errands = Danger(briefing), Errands(briefing)
    for hand in sorted(briefing.waiting.values(), key=lambda hand: _precedence(briefing, hand)):
        briefing.call_up(hand)
        _fight(briefing, danger, errands, hand)
    if briefing.waiting:
        march = March(briefing, errands)
        for hand in list(briefing.waiting.values()):
            arm = _finest(briefing, hand, _choice_of_arms(briefing, hand))
            _order(briefing, hand, arm, march.destination(hand, arm), None)
    return Orders(briefing.orders)


def _choice_of_arms(briefing: Briefing, hand: Hand) -> list[Arm]:
    """The kinds that he could hold this turn, his own first."""
    if hand.gift:
        return [hand.gift]
    arms = [hand.held] if hand.held else []
    if hand.area in briefing.stock and not hand.gives and hand.stats.has_hands:
        for arm in briefing.stock[hand.area]:
            if arm not in arms:
                arms.append(arm)
    return arms


def _finest(briefing: Briefing, hand: Hand, arms: list[Arm]) -> Arm | None:
    """What he should carry away, if he uses no weapon now."""
    finest = hand.gift or hand.held
    for arm in arms:
        if arm is not finest and briefing.edge(hand, arm) > briefing.edge(hand, finest):
            finest = arm
    return finest


def _precedence(briefing: Briefing, hand: Hand) -> tuple[float, int, int]:
    """Proven weapons choose first, in the weakest hands; then those with the fewest fights to choose from."""
    proven = 0.0
    for arm in _choice_of_arms(briefing, hand):
        if not arm.untried and arm.worth > proven:
            proven = arm.worth
    if proven:
        return -proven, hand.stats.dice, 0
    return 0.0, -hand.stats.dice, len(hand.fights)


def _fight(briefing: Briefing, danger: Danger, errands: Errands, hand: Hand) -> None:
    """Order his best attack, unless he is better off marching."""
    keeping, safe = briefing.weights.keeping, briefing.clear_of_blasts(hand)
    arms = _choice_of_arms(briefing, hand)
    if not arms and not hand.fights:
        return
    carried = _finest(briefing, hand, arms)
    errand = errands.best(hand, carried)
    kept = keeping * briefing.edge(hand, carried)
    best = best_punch(briefing, danger, hand, safe, errand.score if errand else 0.0)
    most = kept + (best.score if best else errand.score if errand else 0.0)
    fence = None
    for arm in arms:
        if arm.stats.is_fence:
            if hand.area in safe and not hand.gift and (gain := fences.activation_gain(briefing, hand, arm)) > most:
                most, fence = gain, arm
            continue
        kept = keeping * briefing.edge(hand, arm) if arm.stats.after is After.KEEP else 0.0
        if shot := best_shot(briefing, danger, hand, arm, safe, most - kept):
            most, best, carried, fence = shot.score + kept, shot, arm, None
    if fence:
        if fence is not hand.held:
            briefing.stock[hand.area].remove(fence)
        briefing.tested.add(fence.kind)
        briefing.give(hand, Order(action=Activate()))
    elif best:
        _, weapon, stand, target, number = best.strike
        aim = Use(area=target) if number is None else Use(number) if weapon else Punch(number)
        _order(briefing, hand, carried, stand, aim)
        briefing.expect(best.strike)
        danger.joined(stand)


def _order(briefing: Briefing, hand: Hand, arm: Arm | None, goal: AreaId, action: Action | None) -> None:
    """Send him to `goal`, with the drop or grab that leaves him holding `arm`."""
    grab, drop = None, hand.gives
    if arm and arm is not hand.held:
        grab = arm.kind
        if arm is not hand.gift:
            briefing.stock[hand.area].remove(arm)
    elif arm is None and not drop:
        grab = fences.harmful_fence(briefing, hand) if briefing.view.fences else None
        drop = not grab and briefing.view.crew[hand.crew].weapon is not None
    briefing.give(hand, Order(grab, drop, None if goal == hand.area else goal, action))
