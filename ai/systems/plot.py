"""How the bots fight for plot points."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from ai.odds import Chances, Odds
from ai.systems import Tactics
from game.arithmetic import power, root
from game.decisions import Order, Orders, Punch
from game.model.level import Level
from game.modules.plot import state
from game.modules.plot.crew_attacks import PlotShooting
from game.modules.plot.fighters import fighters_of
from game.modules.plot.monster_attacks import PlotBiting, pursuers
from game.pieces import CrewId, Number, Stage
from game.rules.orders import Plan
from game.rules.strikes import crew_caught, strikes
from game.tabletop.plot import odds
from game.tabletop.plot.combat import Terms
from game.view import Question, View

_USUAL_ABILITY = 4
_DICE_PER_BLOW = 3
"""The heuristic adds dice up, so its total is shared out again among blows of about this size."""
_MOST_DICE = 30
_PROGRESS = 0.5
"""Wounds last, so taking a share of a piece's points is worth this much of that share of a kill."""
_RESERVE = 6
"""The points that he keeps for staying alive, rather than spend on attacks."""
_WORTH_A_POINT = 0.15
"""The least chance of a hit for which he spends one."""
_RUN_AT = 3
_PATIENCE = 25
"""After this turn nobody runs, since running ends no game."""


class _Estimate(Chances):
    def __init__(self, estimate: Callable[[int], float]) -> None:
        self._estimate = estimate
        super().__init__(need=_MOST_DICE)

    def __missing__(self, dice: int) -> float:
        chance = self[dice] = self._estimate(dice) if dice <= _MOST_DICE else self[_MOST_DICE]
        return chance


def _worth(left: odds.Spread, points: int) -> float:
    kill = left.get(0, 0.0)
    return kill + _PROGRESS * (1 - odds.mean(left) / points - kill)


class _PlotOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._numbers, self._hands = fighters_of(level)
        self._finishing = lru_cache(maxsize=None)(self._estimate_finishing)
        self._felling = lru_cache(maxsize=None)(self._estimate_felling)
        self.to_kill = {stage: self.to_finish(stage, 0) for stage in level.stages}
        self.to_stun = {stage: self._estimate_stunning(stage) for stage in level.stages}
        self.to_be_eaten = {
            crew: self._felling(hand.dodge, hand.soak, hand.sheet.points) for crew, hand in self._hands.items()
        }

    def wounds(self, view: View, number: Number) -> int:
        return state.of(view).wounds.get(number, 0)

    def to_finish(self, stage: Stage, wounds: int) -> Chances:
        return self._finishing(stage, max(1, self._numbers.monsters[stage].points - wounds))

    def to_fell(self, view: View, crew: CrewId) -> Chances:
        hand = self._hands[crew]
        return self._felling(0 if view.crew[crew].stun else hand.dodge, hand.soak, state.points(view, crew))

    def _blow(self, stage: Stage, modifier: int) -> Terms:
        beast = self._numbers.monsters[stage]
        return Terms(_USUAL_ABILITY, beast.spe, 0, modifier, beast.con)

    def _estimate_finishing(self, stage: Stage, points: int) -> Chances:
        def estimate(dice: int) -> float:
            whole, rest = divmod(dice, _DICE_PER_BLOW)
            blows = [self._blow(stage, _DICE_PER_BLOW + self._numbers.weapon_modifier)] * whole
            blows += [self._blow(stage, rest)] * bool(rest)
            return _worth(odds.points_after(blows, points, last_gasp=True), points)

        return _Estimate(estimate)

    def _estimate_stunning(self, stage: Stage) -> Chances:
        beast = self._numbers.monsters[stage]
        dazed = odds.dazed(self._blow(stage, 5 + self._numbers.weapon_modifier), beast.points, beast.con)
        per_die = root(max(0.0, 1 - dazed), 5)
        return _Estimate(lambda dice: 1.0 if dice >= _MOST_DICE else 1 - power(per_die, dice))

    def _estimate_felling(self, dodge: int, soak: int, points: int) -> Chances:
        """The dice are taken to come from the biggest monsters that make them up."""
        biters = sorted(((stats.dice, stage) for stage, stats in self.level.stages.items() if stats.dice), reverse=True)

        def estimate(dice: int) -> float:
            bites = []
            for size, stage in biters:
                count, dice = divmod(dice, size)
                beast = self._numbers.monsters[stage]
                bites += [Terms(beast.bite, dodge, 0, beast.modifier, soak)] * count
            return _worth(odds.points_after(bites, points), points)

        return _Estimate(estimate)


_odds_of = lru_cache(maxsize=32)(_PlotOdds)


class _PlotTactics(Tactics):
    def odds(self, view: View) -> Odds:
        return _odds_of(view.level)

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
        plan, lairs, volley = Plan(view, draft), view.monsters_by_area(), strikes(view, draft.orders)
        for who in cornered:
            order, here = draft.orders[who], view.crew[who].area
            if not isinstance(order.action, Punch):
                continue
            safe = [area for area in plan.walks(who) if not any(crew_caught(view, it, {who: area}) for it in volley)]
            havens = [area for area in safe if area not in lairs]
            if havens and view.turn < _PATIENCE and state.points(view, who) <= _RUN_AT:
                haven = max(havens, key=view.level.ship.distance_to_nearest(lairs).__getitem__)
                draft = draft.with_order(who, Order(order.grab, order.drop, haven))
            elif order.move and here in safe:
                weakest = min(lairs[here], key=lambda monster: state.monster_points(view, monster))
                draft = draft.with_order(who, Order(order.grab, order.drop, None, Punch(weakest.number)))
        return draft


TACTICS = _PlotTactics()
