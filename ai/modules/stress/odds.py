"""Estimates of a fight in which each blow must first hit."""

from math import ceil, comb
from statistics import fmean

from ai.odds import ChanceByDice, Odds
from game.arithmetic import power
from game.chance import chance_to_reach
from game.model.level import Level
from game.modules.stress.settings import settings_of, sheets_of
from game.tabletop.stress import odds
from game.tabletop.stress.skills import COMBAT

_DICE_IN_A_BLOW = 3
_MOST_BLOWS = 30
"""More are lumped into this many bigger ones."""


def _in_blows(need: int, hit: float, stunt_dice: float) -> ChanceByDice:
    """The heuristic counts only dice, so they are taken to come in typical blows, each of which may miss."""

    def formula(dice: int) -> float:
        typical, chance = ceil(dice / _DICE_IN_A_BLOW), 0.0
        blows = min(typical, _MOST_BLOWS)
        for hits in range(1, blows + 1):
            whole, part = divmod(hits * (dice / blows + stunt_dice * (typical / blows)), 1)
            fewer, more = (chance_to_reach(int(whole) + extra, need) for extra in (0, 1))
            likelihood = comb(blows, hits) * power(hit, hits) * power(1 - hit, blows - hits)
            chance += likelihood * (fewer + part * (more - fewer))
        return chance

    return ChanceByDice(need, formula)


class StressOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        checks = [sheet.check(skill)._replace(helpers=1) for sheet in sheets_of(level).values() for skill in COMBAT]
        hit = fmean(odds.chances(check).net for check in checks)
        stunt = fmean(odds.chances(check._replace(pushes=0), 2).net for check in checks)
        stunt_dice = settings_of(level).damage_dice * stunt
        self.to_kill = {stage: _in_blows(stats.con, hit, stunt_dice) for stage, stats in level.stages.items()}
        self.to_stun = {stage: _in_blows(stats.con, hit, 0.0) for stage, stats in level.stages.items()}
