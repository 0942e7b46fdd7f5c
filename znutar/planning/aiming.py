"""From "go there" and "hit that" to a whole order. The rules judge every candidate; this only chooses among them."""

from collections.abc import Sequence

from msgspec.structs import replace

from game import drafts
from game.decisions import Action, Order, Orders, Punch, Use
from game.forecast.arms import fires_empty, may_help
from game.forecast.routes import Route
from game.pieces import AreaId, CrewId, Number
from game.rules import orders
from game.rules.orders import Plan, stands_in, wields
from game.rules.rulebook import rulebook_of
from game.rules.strikes import monster_hits, strikes
from game.view import View
from userinput.errors import InputError
from znutar.planning.quick_odds import AS_GOOD_AS_DEAD, kill_chances


def refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    return drafts.order_refusal(plan.view, Orders(plan.orders), crew, order)


def amended(plan: Plan, crew: CrewId, order: Order) -> Order:
    """`order`, less an action that its new move or weapon rules out."""
    if not refusal(plan, crew, order):
        return order
    if why := refusal(plan, crew, bare := replace(order, action=None)):
        raise InputError(why)
    return bare


def moved(plan: Plan, crew: CrewId, order: Order, area: AreaId) -> Order:
    return amended(plan, crew, replace(order, move=None if area == plan.view.crew[crew].area else area))


def towards(plan: Plan, crew: CrewId, goal: AreaId) -> AreaId:
    """Where this turn's part of a long walk ends."""
    return Route(plan, crew, goal).next_stop()


def victims(view: View, crew: CrewId, order: Order, action: Action) -> list[Number]:
    return [hit.monster for hit in monster_hits(view, strikes(view, {crew: replace(order, action=action)}))]


def attack_on(plan: Plan, crew: CrewId, order: Order, number: Number) -> Order:
    """He attacks from where he is to stand, or else walks the least that he must.

    He uses his weapon, unless it is empty, or known to be useless or worse.
    """
    view = plan.view
    weapon, monster = wields(view, crew, order), view.monsters[number]
    attacks: list[Action] = [Punch(number)]
    if weapon and may_help(view, weapon) and not fires_empty(plan, crew, replace(order, action=Use(number))):
        attacks = [Use(number), *attacks]
    start, candidates = view.crew[crew].area, []
    for action in attacks:
        for area in (stands_in(view, crew, order), *plan.walks(crew)):
            candidate = replace(order, move=None if area == start else area, action=action)
            if not refusal(plan, crew, candidate):
                return candidate
            candidates.append(candidate)
    # If only a module's restriction stands in the way, that is the reason to give.
    for candidate in candidates if (rulebook := rulebook_of(view.level)).restrictions else ():
        if not orders.refusal(rulebook.actions, [], plan, crew, candidate):
            raise InputError(f"{refusal(plan, crew, candidate)}")
    why = refusal(plan, crew, replace(order, move=monster.area, action=None))
    raise InputError(f"{monster.name} is out of reach this turn: {why}")


def within_reach(plan: Plan, crew: CrewId, order: Order) -> list[Number]:
    """The monsters that a click would have him attack."""
    found = []
    for pack in plan.view.monsters_by_area().values():
        try:
            attack_on(plan, crew, order, pack[0].number)
        except InputError:
            continue
        found += [monster.number for monster in pack]
    return found


def best_of_alike(view: View, draft: Orders, alike: Sequence[Number]) -> Number:
    """Clicks on a stack gang up on one monster until it is as good as dead."""
    kill = kill_chances(view, draft.orders, alike)
    return max(alike, key=lambda number: kill[number] if kill[number] < AS_GOOD_AS_DEAD else -kill[number])


def fight_for(view: View, draft: Orders, monsters: Sequence[Number]) -> Orders:
    """`draft`, less the attacks that hit nothing where those monsters are."""
    areas, volley = {view.monsters[number].area for number in monsters}, strikes(view, draft.orders)
    here = {hit.by for hit in monster_hits(view, volley) if view.monsters[hit.monster].area in areas}
    return Orders(
        draft.orders | {it.crew: replace(draft.orders[it.crew], action=None) for it in volley if it.crew not in here}
    )
