"""The side panel while orders are given: the squad, or all that the picked crew member can do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game import drafts
from game.decisions import STAND_STILL, Action, Activate, Order, Punch, SelfDestruct, Use
from game.forecast.odds import PieceOdds
from game.model.words import listing, percent
from game.pieces import CrewId, Number
from game.rules.orders import wields
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.records import wording
from znutar.session.odds import plan_odds
from znutar.window import panels, theme
from znutar.window.play import phrases
from znutar.window.play.planners import aiming
from znutar.window.widgets import Row

if TYPE_CHECKING:
    from znutar.window.play.planners.orders import OrdersPlanner

_MOST_NAMED = 3
_ODDS = (
    "A percentage is the chance of a kill: all the dice on a monster add up, and must reach its Con. "
    "A backfire makes it grow or burst."
)
_OWN_ODDS = "A percentage is the chance of a kill. A backfire makes the monster grow or burst. F1 explains the dice."


def rows(planner: "OrdersPlanner") -> list[Row]:
    view, picked = planner.view, planner.picked
    if not picked:
        return [_summary(planner, crew) for crew in planner.squad]
    ending = [Row("Back to the crew", action=planner.deselect)]
    if any(crew in planner.draft.orders for crew in picked):
        ending.insert(0, Row("Cancel the order", action=planner.cancel))
    if len(picked) > 1:
        return [Row(f"A group of {len(picked)}", heading=True), *(_summary(planner, crew) for crew in picked), *ending]
    (crew,) = picked
    order = Row(_order_text(planner, crew), colour=theme.GOOD if crew in planner.draft.orders else theme.TEXT_DIM)
    if crew not in planner.draft.orders:
        ending.insert(0, Row("Stand still", action=partial(planner.give, {crew: STAND_STILL})))
    actions = list(_actions(planner, crew))
    if any(row.note for row in actions):
        ending.append(Row(_OWN_ODDS if panels.has_own_dice(view.level) else _ODDS, colour=theme.TEXT_DIM))
    return [phrases.crew_card(view, crew), order, *_hands(planner, crew), *actions, *ending]


def _order_text(planner: "OrdersPlanner", crew: CrewId) -> str:
    if crew not in planner.draft.orders:
        return "No order yet"
    text = phrases.capital(wording.order_clauses(planner.view, crew, planner.order(crew)))
    goal = planner.session.planning.goals.get(crew)
    on_the_way = goal and goal != planner.order(crew).move
    return f"{text}, on the way to {planner.view.level.ship.name(goal)}" if goal and on_the_way else text


def _summary(planner: "OrdersPlanner", crew: CrewId) -> Row:
    colour = theme.GOOD if crew in planner.draft.orders else theme.TEXT
    pick = partial(planner.select, [crew])
    return Row(
        phrases.crew_name(planner.view, crew), _order_text(planner, crew), "", ("crew", crew), pick, colour=colour
    )


def _hands(planner: "OrdersPlanner", crew: CrewId) -> Iterator[Row]:
    view, order = planner.view, planner.order(crew)
    for kind in dict.fromkeys(planner.plan.within_grasp(crew)):
        text, grab = f"Grab {view.level.weapons[kind].name}", partial(planner.grab, kind)
        yield Row(text, phrases.weapon_brief(view, kind), "", ("weapon", kind), grab, order.grab == kind)
    if held := view.crew[crew].weapon:
        text = f"Drop {view.level.weapons[held.kind].name}"
        drop = partial(planner.amend, crew, replace(order, drop=not order.drop, grab=None))
        yield Row(text, phrases.weapon_brief(view, held.kind), "", ("icon", "drop"), drop, order.drop)


def _pack(view: View, numbers: Sequence[Number]) -> str:
    """Counted by stage when there are many, or one row would fill the panel."""
    if len(numbers) <= _MOST_NAMED:
        return listing(view.monsters[number].name for number in numbers)
    stages = Counter(view.monsters[number].stage for number in numbers)
    return listing(wording.counted(count, stage.title(), stage.plural.title()) for stage, count in stages.items())


def _what_it_does(view: View, action: Action) -> str:
    if isinstance(action, SelfDestruct):
        return f"Blows up the ship as turn {view.turn + rulebook_of(view.level).countdown} ends"
    return "A live fence hits monsters, and spares crew" * isinstance(action, Activate)


def _actions(planner: "OrdersPlanner", crew: CrewId) -> Iterator[Row]:
    view, plan, order = planner.view, planner.plan, planner.order(crew)
    offers = [replace(order, action=action) for action in drafts.action_options(plan, crew, order)]
    # A whole-turn action replaces the rest of the order, so it is on offer whatever has been planned.
    offers += [Order(action=action) for action in drafts.action_options(plan, crew, STAND_STILL) if action.whole_turn]
    for action, offer in {offer.action: offer for offer in offers}.items():
        assert action
        chosen = action == order.action
        give = partial(planner.amend, crew, replace(order, action=None) if chosen else offer)
        text = phrases.capital(wording.deed(view, crew, offer))
        if not isinstance(action, Punch | Use):
            lines = (
                _what_it_does(view, action),
                panels.about(view, crew, action),
                "Takes the whole turn" * action.whole_turn,
            )
            detail = "\n".join(filter(None, lines))
            yield Row(text, detail, "", ("icon", "bolt"), give, chosen)
        elif hit := aiming.victims(view, crew, offer, action):
            odds = plan_odds(view, planner.draft.with_order(crew, offer)).monsters
            best = max((odds.get(number, PieceOdds()) for number in hit), key=lambda outlook: outlook.kill)
            spread = f"Hits {_pack(view, hit)}. " if len(hit) > 1 else ""
            weapon = wields(view, crew, offer) if isinstance(action, Use) else None
            picture = ("weapon", weapon) if weapon else ("icon", "fist")
            detail = "\n".join(filter(None, (panels.about(view, crew, action), spread + phrases.side_odds(best))))
            yield Row(text, detail, percent(best.kill), picture, give, chosen)
