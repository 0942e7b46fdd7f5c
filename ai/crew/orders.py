"""The crew's orders, one crew member at a time, each building on those before."""

from collections.abc import Sequence

from msgspec.structs import replace

from ai.crew import fences, last_resort
from ai.crew.assessment import CrewAssessment, urgent_orders
from ai.crew.attack import best_punch, best_shot
from ai.crew.danger import Danger
from ai.crew.hand_overs import arrange_hand_overs
from ai.crew.march import March, WeaponTrips
from ai.crew.planner import Confines, PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from ai.crew.weights import Weights
from ai.modules import has_last_resort, tactics_of
from game.decisions import Action, Activate, Order, Orders, Punch, Use
from game.model.level import After
from game.pieces import AreaId, CrewId
from game.view import View


def give_orders(view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> Orders:
    draft, crew = urgent_orders(view, draft, crew)
    if not crew:
        return draft
    modules, free, supposed = tactics_of(view.level), crew, view
    confines: Confines = {}
    for tactics in modules:
        confines = {**confines, **tactics.confines(CrewAssessment(view, draft), free)}
        weights = _hurried(weights, tactics.haste(view))
        draft = tactics.first_orders(view, draft, _at_leisure(view, free, confines))
        free = [who for who in free if who not in draft.orders]
        supposed = tactics.supposing(supposed)
    draft = _standard_orders(supposed, draft, free, weights, confines)
    for tactics in modules:
        draft = tactics.last_orders(view, draft, _at_leisure(view, crew, confines))
    return draft


def _at_leisure(view: View, crew: Sequence[CrewId], confines: Confines) -> Sequence[CrewId]:
    """Those who need not be anywhere else."""
    return [who for who in crew if who not in confines or view.crew[who].area in confines[who]]


def _hurried(weights: Weights, haste: float) -> Weights:
    if not haste:
        return weights
    calm = 1 - haste
    return replace(
        weights,
        caution=weights.caution * calm,
        caution_on_the_march=weights.caution_on_the_march * calm,
        fetching=weights.fetching * calm,
    )


def _standard_orders(view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights, confines: Confines) -> Orders:
    planner = Planner(view, draft, crew, weights, confines)
    if last_resort.all_is_lost(planner) and not has_last_resort(view):
        last_resort.order_self_destruct(planner)
    arrange_hand_overs(planner)
    danger, trips = Danger(planner), WeaponTrips(planner)
    everyone = sorted(planner.waiting.values(), key=lambda pending: _precedence(planner, pending))
    for pending in everyone:
        planner.stop_counting_on(pending)
        _fight(planner, danger, trips, pending)
    let_down = [pending for pending in everyone if _punches_in_vain(planner, pending)]
    if planner.waiting or let_down:
        for pending in let_down:
            planner.posted[planner.orders[pending.crew].move or pending.area].remove(pending.crew)
        planner.posted = {area: crew for area, crew in planner.posted.items() if crew}
        march = March(planner, trips)
        for pending in let_down:
            _think_again(planner, march, pending)
        for pending in list(planner.waiting.values()):
            rated = _finest(planner, pending, _weapon_choices(planner, pending))
            _order(planner, pending, rated, march.destination(pending, rated), None)
    return Orders(planner.orders)


def _punches_in_vain(planner: Planner, pending: PendingCrew) -> bool:
    """He counted on mates who have found better things to do."""
    order = planner.orders.get(pending.crew)
    if not order or not isinstance(order.action, Punch) or (area := order.move or pending.area) in planner.tests:
        return False
    number = order.action.monster
    survivor = next(survivor for survivor, numbers in planner.targets[area].items() if number in numbers)
    unhurt = planner.attack_values.awake[survivor.target.stage]
    return survivor.worth > unhurt.worth * (1 - planner.weights.hopeless)


def _think_again(planner: Planner, march: March, pending: PendingCrew) -> None:
    """He marches instead. If that takes him to the same area, he may as well punch."""
    order = planner.orders[pending.crew]
    goal = march.destination(pending, planner.ratings.get(order.grab) if order.grab else pending.held)
    if goal != (order.move or pending.area):
        planner.orders[pending.crew] = Order(order.grab, order.drop, None if goal == pending.area else goal)
    planner.posted.setdefault(goal, []).append(pending.crew)


def _weapon_choices(planner: Planner, pending: PendingCrew) -> list[RatedWeapon]:
    """The kinds that he could hold this turn, his own first."""
    if pending.gift:
        return [pending.gift]
    ratings = [pending.held] if pending.held else []
    if pending.area in planner.stock and not pending.gives and pending.stats.has_hands:
        for rated in planner.stock[pending.area]:
            if rated not in ratings:
                ratings.append(rated)
    return ratings


def _finest(planner: Planner, pending: PendingCrew, ratings: list[RatedWeapon]) -> RatedWeapon | None:
    """What he should carry away, if he uses no weapon now."""
    finest = pending.gift or pending.held
    for rated in ratings:
        if rated is not finest and planner.edge(pending, rated) > planner.edge(pending, finest):
            finest = rated
    return finest


def _precedence(planner: Planner, pending: PendingCrew) -> tuple[float, int, int]:
    """Proven weapons choose first, in the weakest hands; then those with the fewest fights to choose from."""
    proven = 0.0
    for rated in _weapon_choices(planner, pending):
        if not rated.untried and rated.worth > proven:
            proven = rated.worth
    if proven:
        return -proven, pending.stats.dice, 0
    return 0.0, -pending.stats.dice, len(pending.fights)


def _fight(planner: Planner, danger: Danger, trips: WeaponTrips, pending: PendingCrew) -> None:
    """Order his best attack, unless he is better off marching."""
    ratings = _weapon_choices(planner, pending)
    if not ratings and not pending.fights:
        return
    keeping, safe = planner.weights.keeping, planner.clear_of_blasts(pending)
    carried = _finest(planner, pending, ratings)
    trip = trips.best(pending, carried)
    kept = keeping * planner.edge(pending, carried)
    best = best_punch(planner, danger, pending, safe, trip.score if trip else 0.0)
    most = kept + (best.score if best else trip.score if trip else 0.0)
    fence = None
    for rated in ratings:
        if rated.stats.is_fence:
            if (
                pending.area in safe
                and not pending.gift
                and (gain := fences.activation_gain(planner, pending, rated)) > most
            ):
                most, fence = gain, rated
            continue
        kept = keeping * planner.edge(pending, rated) if rated.stats.after is After.KEEP else 0.0
        if shot := best_shot(planner, danger, pending, rated, safe, most - kept):
            most, best, carried, fence = shot.score + kept, shot, rated, None
    if fence:
        if fence is not pending.held:
            planner.stock[pending.area].remove(fence)
        planner.tested.add(fence.kind)
        planner.give(pending, Order(action=Activate()))
    elif best:
        _, weapon, stand, target, number = best.strike
        aim = Use(area=target) if number is None else Use(number) if weapon else Punch(number)
        _order(planner, pending, carried, stand, aim)
        planner.expect(best.strike)
        danger.forget(stand)


def _order(
    planner: Planner, pending: PendingCrew, rated: RatedWeapon | None, goal: AreaId, action: Action | None
) -> None:
    """Send him to `goal`, with the drop or grab that leaves him holding `rated`."""
    grab, drop = None, pending.gives
    if rated and rated is not pending.held:
        grab = rated.kind
        if rated is not pending.gift:
            planner.stock[pending.area].remove(rated)
    elif rated is None and not drop:
        grab = fences.harmful_fence(planner, pending) if planner.view.fences else None
        drop = not grab and planner.view.crew[pending.crew].weapon is not None
    planner.give(pending, Order(grab, drop, None if goal == pending.area else goal, action))
