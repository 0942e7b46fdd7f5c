"""What a volley leaves of the monsters, on average. Working it out exactly spares the search most of its noise."""

from collections import Counter
from functools import lru_cache
from typing import TypeAlias

from ai.crew.outlook import Tally
from ai.odds import Odds, odds_of
from game.model.effects import NO_EFFECT, Effect
from game.pieces import ADULT, EGG, FRAGMENT, AreaId, Number, Stage, WeaponId
from game.rules.growth import GROWS_INTO, SHRINKS_INTO
from game.rules.strikes import Strike
from game.view import View

Fate: TypeAlias = tuple[tuple[Stage, float, float], ...]
"""For each stage, how many are expected to be left, and how many of those awake."""
Horde: TypeAlias = dict[tuple[AreaId, Stage], tuple[float, float]]
"""The same, by area."""
_MEAN_BURST = 3.5


@lru_cache(maxsize=1 << 14)
def _fate(odds: Odds, tally: Tally, burst: float) -> Fate:
    stage, laid = tally.stage, 0
    for _ in range(tally.grows):
        laid += stage is ADULT and odds.level.options.grow_weapon_lays_egg
        stage = GROWS_INTO.get(stage, stage)
    eggs: Fate = ((EGG, laid, laid),) if laid else ()
    for _ in range(tally.shrinks):
        if stage not in SHRINKS_INTO:
            return eggs
        stage = SHRINKS_INTO[stage]
    left = 1 - odds.to_finish(stage, tally.wounds)[tally.kill_dice]
    if tally.bursts and burst:
        stage, left = FRAGMENT, left * tally.bursts * burst
    return (*eggs, (stage, left, left * (1 - odds.to_stun[stage][tally.stun_dice])))


class Volleys:
    """The volleys that can be fired from one position."""

    def __init__(self, view: View) -> None:
        self._view, self._odds = view, odds_of(view)
        self._lairs = view.monsters_by_area()
        chits = view.unseen_chits() or [NO_EFFECT]
        self._chits = [(chit, count / len(chits)) for chit, count in Counter(chits).items()]
        self._burst = min(_MEAN_BURST, view.level.stages[FRAGMENT].supply - view.census()[FRAGMENT])
        self._fates: dict[tuple[Stage, int, tuple[WeaponId | int, ...]], Fate] = {}

    def outcome(self, volley: list[Strike]) -> tuple[Horde, list[WeaponId]]:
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
        horde: Horde = {}
        for number, monster in view.monsters.items():
            fate: Fate = ((monster.stage, 1.0, 1.0),)
            if number in hits:
                fate = self._fate(monster.stage, self._odds.wounds(view, number), hits[number])
            for stage, left, awake in fate:
                before = horde.get((monster.area, stage), (0.0, 0.0))
                horde[monster.area, stage] = before[0] + left, before[1] + (0.0 if monster.stun else awake)
        return horde, list({kind: None for kinds in trials.values() if len(kinds) == 1 for kind in kinds})

    def _fate(self, stage: Stage, wounds: int, hits: tuple[WeaponId | int, ...]) -> Fate:
        if (stage, wounds, hits) not in self._fates:
            known = self._view.known
            fists = sum([hit for hit in hits if isinstance(hit, int)])
            weapons = [hit for hit in hits if isinstance(hit, str)]
            chits: list[tuple[Effect, float]] = [(NO_EFFECT, 1.0)]
            if any(weapon not in known for weapon in weapons):
                chits = self._chits
            mean: dict[Stage, tuple[float, float]] = {}
            for chit, chance in chits:
                tally = Tally(stage, kill_dice=fists, wounds=wounds)
                for weapon in weapons:
                    tally = tally.plus(known.get(weapon, chit))
                for after, left, awake in _fate(self._odds, tally, self._burst):
                    before = mean.get(after, (0.0, 0.0))
                    mean[after] = before[0] + chance * left, before[1] + chance * awake
            self._fates[stage, wounds, hits] = tuple((after, *counts) for after, counts in mean.items())
        return self._fates[stage, wounds, hits]
