"""What a volley leaves of the monsters, on average. Working it out exactly spares the search most of its noise."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from ai.effects import MEAN_BURST, Remains, Target
from ai.modules import odds_of
from ai.odds import Odds
from game.model.effects import KILL, NO_EFFECT, Effect
from game.pieces import EGG, FRAGMENT, AreaId, Number, Stage, WeaponId
from game.rules.strikes import Strike
from game.view import View

StagesLeft: TypeAlias = tuple[tuple[Stage, float, float], ...]
"""For each stage, how many are expected to be left, and how many of those awake."""
MonstersLeft: TypeAlias = dict[tuple[AreaId, Stage], tuple[float, float]]
"""The same, by area."""


@lru_cache(maxsize=1 << 14)
def _stages_left(odds: Odds, target: Target, burst: float) -> StagesLeft:
    left = Remains(odds, target, burst)
    eggs: StagesLeft = ((EGG, left.eggs_laid, left.eggs_laid),) if left.eggs_laid else ()
    return (*eggs, (left.stage, left.count, left.count * (1 - left.asleep)))


class Volleys:
    """The volleys that can be fired from one position."""

    def __init__(self, view: View) -> None:
        self._view, self._odds = view, odds_of(view.level)
        self._lairs = view.monsters_by_area()
        chits = view.unseen_chits() or [NO_EFFECT]
        self._chits = [(chit, count / len(chits)) for chit, count in Counter(chits).items()]
        self._burst = min(MEAN_BURST, view.level.stages[FRAGMENT].supply - view.census()[FRAGMENT])
        self._cache: dict[tuple[Stage, int, tuple[WeaponId | int, ...]], StagesLeft] = {}

    def outcome(self, volley: list[Strike]) -> tuple[MonstersLeft, list[WeaponId]]:
        """The monsters that are left, and the kinds of weapon that are revealed."""
        view, level = self._view, self._view.level
        hits: dict[Number, tuple[WeaponId | int, ...]] = {}
        trials: dict[AreaId, dict[WeaponId, None]] = {}
        for crew, weapon, _, target, number in volley:
            if weapon is None:
                assert number is not None
                hits[number] = (*hits.get(number, ()), level.crew[crew].dice)
                continue
            for area in level.blast(weapon, target):
                for monster in self._lairs.get(area, ()):
                    if number is None or number == monster.number:
                        hits[monster.number] = (*hits.get(monster.number, ()), weapon)
                        if weapon not in view.known:
                            trials.setdefault(area, {})[weapon] = None
        monsters: MonstersLeft = {}
        for number, monster in view.monsters.items():
            stages_left: StagesLeft = ((monster.stage, 1.0, 1.0),)
            if number in hits:
                stages_left = self._stages_left(monster.stage, self._odds.wounds(view, number), hits[number])
            for stage, left, awake in stages_left:
                before = monsters.get((monster.area, stage), (0.0, 0.0))
                monsters[monster.area, stage] = before[0] + left, before[1] + (0.0 if monster.stun else awake)
        return monsters, list({kind: None for kinds in trials.values() if len(kinds) == 1 for kind in kinds})

    def _stages_left(self, stage: Stage, wounds: int, hits: tuple[WeaponId | int, ...]) -> StagesLeft:
        if (stage, wounds, hits) not in self._cache:
            known = self._view.known
            fists = sum([hit for hit in hits if isinstance(hit, int)])
            weapons = [hit for hit in hits if isinstance(hit, str)]
            chits: list[tuple[Effect, float]] = [(NO_EFFECT, 1.0)]
            if any(weapon not in known for weapon in weapons):
                chits = self._chits
            mean: dict[Stage, tuple[float, float]] = {}
            for chit, chance in chits:
                target = Target(stage, wounds).plus(Effect(KILL, fists))
                for weapon in weapons:
                    target = target.plus(known.get(weapon, chit))
                for after, left, awake in _stages_left(self._odds, target, self._burst):
                    before = mean.get(after, (0.0, 0.0))
                    mean[after] = before[0] + chance * left, before[1] + chance * awake
            self._cache[stage, wounds, hits] = tuple((after, *counts) for after, counts in mean.items())
        return self._cache[stage, wounds, hits]
