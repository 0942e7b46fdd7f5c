"""How the bots fight for plot points."""

from collections.abc import Sequence

from ai.modules.plot.odds import PlotOdds
from ai.tactics import Tactics
from game.decisions import Order, Orders, Punch
from game.modules.plot import state
from game.modules.plot.crew_attacks import PlotShooting
from game.modules.plot.monster_attacks import PlotBiting, pursuers
from game.pieces import CrewId
from game.rules.orders import Plan
from game.rules.strikes import crew_caught, strikes
from game.tabletop.plot import odds
from game.view import Question, View

_RESERVE = 6
"""The points that he keeps for staying alive, rather than spend on attacks."""
_WORTH_A_POINT = 0.15
"""The least chance of a hit for which he spends one."""
_RUN_AT = 3
_PATIENCE = 25
"""After this turn nobody runs, since running ends no game."""


class PlotTactics(Tactics):
    odds = PlotOdds

    def answer(self, view: View, question: Question) -> str | None:
        fight = question.fight
        if question.crew is None or not isinstance(fight, PlotBiting | PlotShooting):
            return None
        points = state.points(view, question.crew)
        if isinstance(fight, PlotBiting):
            spend = fight.loss(points, fight.exchange.damage) >= points or odds.saving(fight.exchange) > 1
        else:
            spend = points > _RESERVE and odds.check(1, fight.shot.need).success >= _WORTH_A_POINT
        return "yes" if spend else "no"

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """The dying run from a fight, and the rest do not pay a parting bite just to punch something else."""
        behind = pursuers(view)
        cornered = [who for who in crew if who in behind and who in draft.orders]
        if not cornered:
            return draft
        plan, by_area, volley = Plan(view, draft), view.monsters_by_area(), strikes(view, draft.orders)
        for who in cornered:
            order, here = draft.orders[who], view.crew[who].area
            if not isinstance(order.action, Punch):
                continue
            safe = [area for area in plan.walks(who) if not any(crew_caught(view, it, {who: area}) for it in volley)]
            havens = [area for area in safe if area not in by_area]
            if havens and view.turn < _PATIENCE and state.points(view, who) <= _RUN_AT:
                haven = max(havens, key=view.level.ship.distance_to_nearest(by_area).__getitem__)
                draft = draft.with_order(who, Order(order.grab, order.drop, haven))
            elif order.move and here in safe:
                weakest = min(by_area[here], key=lambda monster: state.monster_points(view, monster))
                draft = draft.with_order(who, Order(order.grab, order.drop, None, Punch(weakest.number)))
        return draft
