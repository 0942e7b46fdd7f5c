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


class _Blows(ChanceByDice):
    """The heuristic counts only dice, so they are taken to come in typical blows, each of which may miss."""

    def __init__(self, need: int, hit: float, stunt_dice: float) -> None:
        self._hit, self._stunt_dice = hit, stunt_dice
        super().__init__(need)

    def __missing__(self, dice: int) -> float:
        typical, chance = ceil(dice / _DICE_IN_A_BLOW), 0.0
        blows = min(typical, _MOST_BLOWS)
        for hits in range(1, blows + 1):
            whole, part = divmod(hits * (dice / blows + self._stunt_dice * (typical / blows)), 1)
            fewer, more = (chance_to_reach(int(whole) + extra, self._need) for extra in (0, 1))
            likelihood = comb(blows, hits) * power(self._hit, hits) * power(1 - self._hit, blows - hits)
            chance += likelihood * (fewer + part * (more - fewer))
        self[dice] = chance
        return chance


class StressOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        checks = [sheet.check(skill)._replace(helpers=1) for sheet in sheets_of(level).values() for skill in COMBAT]
        hit = fmean(odds.chances(check).net for check in checks)
        stunt = fmean(odds.chances(check._replace(pushes=0), 2).net for check in checks)
        stunt_dice = settings_of(level).damage_dice * stunt
        self.to_kill = {stage: _Blows(stats.con, hit, stunt_dice) for stage, stats in level.stages.items()}
        self.to_stun = {stage: _Blows(stats.con, hit, 0.0) for stage, stats in level.stages.items()}
