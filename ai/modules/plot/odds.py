"""Estimates of a fight for plot points, in which a wound counts as part of a kill."""

from collections.abc import Callable
from functools import cache

from ai.odds import ChanceByDice, Odds
from game.arithmetic import power, root
from game.model.level import Level
from game.modules.plot import state
from game.modules.plot.settings import fighters_of
from game.pieces import CrewId, Number, Stage
from game.tabletop.plot import odds
from game.tabletop.plot.combat import Terms
from game.view import View

_USUAL_ABILITY = 4
_DICE_PER_BLOW = 3
"""The heuristic adds dice up, so its total is shared out again among blows of about this size."""
_MOST_DICE = 30
_PROGRESS = 0.5
"""Wounds last, so taking a share of a piece's points is worth this much of that share of a kill."""


def _up_to_most_dice(estimate: Callable[[int], float]) -> ChanceByDice:
    most = cache(estimate)
    return ChanceByDice(_MOST_DICE, lambda dice: most(min(dice, _MOST_DICE)))


def _worth(left: odds.Spread, points: int) -> float:
    kill = left.get(0, 0.0)
    return kill + _PROGRESS * (1 - odds.mean(left) / points - kill)


class PlotOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self._settings, self._fighters = fighters_of(level)
        self._finishing = cache(self._estimate_finishing)
        self._eating = cache(self._estimate_eating)
        self.to_kill = {stage: self.to_finish(stage, 0) for stage in level.stages}
        self.to_stun = {stage: self._estimate_stunning(stage) for stage in level.stages}
        self.to_be_eaten = {
            crew: self._eating(fighter.dodge, fighter.soak, fighter.sheet.points)
            for crew, fighter in self._fighters.items()
        }

    def wounds(self, view: View, number: Number) -> int:
        return state.state_of(view).wounds.get(number, 0)

    def to_finish(self, stage: Stage, wounds: int) -> ChanceByDice:
        return self._finishing(stage, max(1, self._settings.monsters[stage].points - wounds))

    def to_eat(self, view: View, crew: CrewId) -> ChanceByDice:
        fighter = self._fighters[crew]
        return self._eating(0 if view.crew[crew].stun else fighter.dodge, fighter.soak, state.points(view, crew))

    def _blow(self, stage: Stage, modifier: int) -> Terms:
        monster_sheet = self._settings.monsters[stage]
        return Terms(_USUAL_ABILITY, monster_sheet.spe, 0, modifier, monster_sheet.con)

    def _estimate_finishing(self, stage: Stage, points: int) -> ChanceByDice:
        def estimate(dice: int) -> float:
            whole, rest = divmod(dice, _DICE_PER_BLOW)
            blows = [self._blow(stage, _DICE_PER_BLOW + self._settings.weapon_modifier)] * whole
            blows += [self._blow(stage, rest)] * bool(rest)
            return _worth(odds.points_after(blows, points, last_gasp=True), points)

        return _up_to_most_dice(estimate)

    def _estimate_stunning(self, stage: Stage) -> ChanceByDice:
        monster_sheet = self._settings.monsters[stage]
        dazed = odds.dazed(
            self._blow(stage, 5 + self._settings.weapon_modifier), monster_sheet.points, monster_sheet.con
        )
        per_die = root(max(0.0, 1 - dazed), 5)
        return _up_to_most_dice(lambda dice: 1.0 if dice >= _MOST_DICE else 1 - power(per_die, dice))

    def _estimate_eating(self, dodge: int, soak: int, points: int) -> ChanceByDice:
        """The dice are taken to come from the biggest monsters that make them up."""
        biters = sorted(((stats.dice, stage) for stage, stats in self.level.stages.items() if stats.dice), reverse=True)

        def estimate(dice: int) -> float:
            bites = []
            for size, stage in biters:
                count, dice = divmod(dice, size)
                monster_sheet = self._settings.monsters[stage]
                bites += [Terms(monster_sheet.bite, dodge, 0, monster_sheet.modifier, soak)] * count
            return _worth(odds.points_after(bites, points), points)

        return _up_to_most_dice(estimate)
