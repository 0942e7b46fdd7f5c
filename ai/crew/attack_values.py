"""What a blow on a monster is worth, given the blows already aimed at it."""

from collections import Counter
from functools import lru_cache
from math import fsum

from ai.crew.weights import Weights
from ai.effects import MODELS, Remains, Target
from ai.odds import Odds
from game.model.effects import KILL, MAX_DICE, NO_EFFECT, STUN, Effect
from game.model.ship import Ship
from game.pieces import ADULT, BABY, EGG, FRAGMENT, AreaId
from game.rules.growth import GROWS_INTO

MAX_HELP_DICE = 6
"""Dice that other crew could add to a kill are counted up to this many. More would change no plan."""


class Survivor:
    """What is expected to be left of a monster after the volley. There is one for each `Target`."""

    __slots__ = ("bites", "move", "target", "worth")

    def __init__(self, target: Target, worth: float, bites: list[float], move: int) -> None:
        self.target, self.worth, self.move = target, worth, move
        self.bites = bites
        """The dice that it is expected to bring to an area at each distance, if it may grow first."""


class EffectGains(dict[Survivor, list[float]]):
    """`gains[survivor][dice]` is what one effect gains on that monster, if others can add so many dice to kill."""

    def __init__(self, attack_values: "AttackValues", effect: Effect) -> None:
        self._attack_values, self._effect = attack_values, effect
        self._after: dict[Survivor, Survivor] = {}
        self.kill_dice = effect.dice if effect.kind is KILL else 0

    def after(self, survivor: Survivor) -> Survivor:
        if survivor not in self._after:
            self._after[survivor] = self._attack_values.survivor(survivor.target.plus(self._effect))
        return self._after[survivor]

    def __missing__(self, survivor: Survivor) -> list[float]:
        joint = self.after(survivor)
        gains = self[survivor] = [survivor.worth - joint.worth]
        # One die does nothing to an Adult, but earns its share of a kill that others can finish.
        for helping in range(1, MAX_HELP_DICE + 1) if self.kill_dice else ():
            joint = self._attack_values.dice_to_kill(1).after(joint)
            share = (survivor.worth - joint.worth) * self.kill_dice / (self.kill_dice + helping)
            gains.append(max(gains[-1], share))
        gains += gains[-1:] * (MAX_HELP_DICE + 1 - len(gains))
        return gains


class UntriedGains(EffectGains):
    """An untried weapon: the mean gain of the effects that it may have. Other crew plan as if it did nothing."""

    def __init__(self, attack_values: "AttackValues", chits: tuple[Effect, ...]) -> None:
        super().__init__(attack_values, NO_EFFECT)
        self._chits = [(attack_values.gains_of(chit), count / len(chits)) for chit, count in Counter(chits).items()]
        worths = [MODELS[chit.kind].worth(attack_values.weights, chit.dice) for chit in chits]
        self.mean_worth = fsum(worths) / max(1, len(chits))

    def after(self, survivor: Survivor) -> Survivor:
        return survivor

    def __missing__(self, survivor: Survivor) -> list[float]:
        gain = fsum([gains_of[survivor][0] * chance for gains_of, chance in self._chits])
        gains = self[survivor] = [gain] * (MAX_HELP_DICE + 1)
        return gains


@lru_cache(maxsize=32)
def rings_of(ship: Ship, steps: int) -> dict[AreaId, list[list[AreaId]]]:
    """For each area, the areas that are one link away, then two, and so on up to `steps`."""
    rings: dict[AreaId, list[list[AreaId]]] = {area: [] for area in ship.areas}
    for start, found in rings.items():
        for area, path in ship.open_walks(start, steps).items():
            found += [[] for _ in range(len(path) - 1 - len(found))]
            if area != start:
                found[-1].append(area)
    return rings


class AttackValues:
    """The survivors and gains of one level, filled in as they are needed."""

    def __init__(self, odds: Odds, weights: Weights) -> None:
        self._odds, self.weights = odds, weights
        self.worth = {EGG: weights.egg, FRAGMENT: weights.fragment, BABY: weights.baby, ADULT: weights.adult}
        self.longest_move, ship = max(stats.move for stats in odds.level.stages.values()), odds.level.ship
        self.rings = rings_of(ship, self.longest_move)
        self.survivor = lru_cache(maxsize=None)(self._survivor)
        self.gains_of = lru_cache(maxsize=None)(lambda effect: EffectGains(self, effect))
        self.dice_to_kill = lru_cache(maxsize=None)(lambda dice: self.gains_of(Effect(KILL, dice)))
        self.untried_gains = lru_cache(maxsize=2048)(lambda chits: UntriedGains(self, chits))
        self.awake = {stage: self.survivor(Target(stage)) for stage in self.worth}
        self.asleep = {stage: self.survivor(Target(stage).plus(Effect(STUN, MAX_DICE))) for stage in self.worth}

    def _survivor(self, target: Target) -> Survivor:
        """Follow the effects in the rules' order, as if counters never ran out."""
        remains = Remains(self._odds, target)
        stage, left, asleep = remains.stage, remains.count, remains.asleep
        stats, laid = self._odds.level.stages[stage], remains.eggs_laid * self.worth[EGG]
        # However many dice it has, a sleeping monster must stay worth killing.
        stun_discount = min(self.weights.stun * stats.dice, self.worth[stage] * 0.75)
        worth = laid + left * (self.worth[stage] - asleep * stun_discount)
        grown, growing = self._odds.level.stages[GROWS_INTO.get(stage, stage)], self.weights.growth_chance
        bites = [
            left
            * (1 - asleep)
            * ((1 - growing) * stats.dice * (gap <= stats.move) + growing * grown.dice * (gap <= grown.move))
            for gap in range(max(stats.move, grown.move) + 1)
        ]
        return Survivor(target, worth, bites, stats.move)


attack_values_of = lru_cache(maxsize=32)(AttackValues)
