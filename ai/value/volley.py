"""What a volley leaves of the monsters, on average. Working it out exactly spares the search most of its noise."""

from collections import Counter
from functools import cache, lru_cache, reduce
from typing import TypeAlias

from ai.effects import Remains, Target, possible_chits
from ai.modules import odds_of
from ai.odds import Odds
from game.model.effects import KILL, NO_EFFECT, Effect
from game.pieces import ADULT, EGG, STAGES, AreaId, Number, Stage, WeaponId
from game.rules.strikes import Strike
from game.view import View

StagesLeft: TypeAlias = tuple[tuple[Stage, float, float], ...]
"""For each stage, how many are expected to be left, and how many of those awake."""
MonstersLeft: TypeAlias = dict[tuple[AreaId, Stage], tuple[float, float]]
"""The same, by area."""
_Hits: TypeAlias = tuple[WeaponId | int, ...]
"""The weapons that hit a monster, and the dice of each punch."""


@lru_cache(maxsize=1 << 14)
def _stages_left(odds: Odds, target: Target, free: tuple[int, ...], asleep: bool) -> StagesLeft:
    left = Remains(odds, target, free, asleep)
    eggs: StagesLeft = ((EGG, left.eggs_laid, left.eggs_laid),) if left.eggs_laid else ()
    return (*eggs, (left.stage, left.count, left.count * (1 - left.asleep)))


class Volleys:
    """The volleys that can be fired from one position."""

    def __init__(self, view: View) -> None:
        self._view, self._odds = view, odds_of(view.level)
        self._by_area = view.monsters_by_area()
        census = view.census()
        self._free = {stage: float(view.level.stages[stage].supply - census[stage]) for stage in STAGES}
        self._stages_left = cache(self._mean_over_chits)

    def outcome(self, volley: list[Strike]) -> tuple[MonstersLeft, list[WeaponId]]:
        """The monsters that are left, and the kinds of weapon that are revealed."""
        view, level = self._view, self._view.level
        hits: dict[Number, _Hits] = {}
        trials: dict[AreaId, dict[WeaponId, None]] = {}
        for crew, weapon, _, target, number in volley:
            if weapon is None:
                assert number is not None
                hits[number] = (*hits.get(number, ()), level.crew[crew].dice)
                continue
            for area in level.blast(weapon, target):
                for monster in self._by_area.get(area, ()):
                    if number is None or number == monster.number:
                        hits[monster.number] = (*hits.get(monster.number, ()), weapon)
                        if weapon not in view.known:
                            trials.setdefault(area, {})[weapon] = None
        monsters: MonstersLeft = {}
        free = self._free.copy()
        for number, monster in view.monsters.items():
            stages_left: StagesLeft = ((monster.stage, 1.0, 0.0 if monster.stun else 1.0),)
            if number in hits:
                unhit = Target(monster.stage, self._odds.wounds(view, number))
                counters, mixed = tuple(map(round, free.values())), len(trials.get(monster.area, ())) > 1
                stages_left = self._stages_left(unhit, hits[number], counters, monster.stun > 0, mixed)
            for stage, left, awake in stages_left:
                before = monsters.get((monster.area, stage), (0.0, 0.0))
                monsters[monster.area, stage] = before[0] + left, before[1] + awake
                if stage is not monster.stage:  # The monsters after it find other counters in the supply.
                    free[stage] -= left
                    free[monster.stage] += min(left, 1.0) * (stage is not EGG or monster.stage is not ADULT)
        return monsters, list({kind: None for kinds in trials.values() if len(kinds) == 1 for kind in kinds})

    def _mean_over_chits(
        self, target: Target, hits: _Hits, free: tuple[int, ...], asleep: bool, mixed: bool
    ) -> StagesLeft:
        """Untried kinds that are `mixed` in one area share a chit from the whole cup."""
        view, untried = self._view, []
        for hit in hits:
            if effect := Effect(KILL, hit) if isinstance(hit, int) else view.known.get(hit):
                target = target.plus(effect)
            else:
                untried.append(str(hit))
        chits = (view.level.cup if mixed else possible_chits(view, untried[0])) if untried else ()
        mean: dict[Stage, tuple[float, float]] = {}
        for chit, count in Counter(chits or [NO_EFFECT]).items():
            aimed_at, chance = reduce(Target.plus, [chit] * len(untried), target), count / max(1, len(chits))
            for after, left, awake in _stages_left(self._odds, aimed_at, free, asleep):
                before = mean.get(after, (0.0, 0.0))
                mean[after] = before[0] + chance * left, before[1] + chance * awake
        return tuple((after, *counts) for after, counts in mean.items())
