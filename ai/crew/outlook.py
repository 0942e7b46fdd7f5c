"""What a blow on a monster is worth, given the blows already aimed at it."""

from collections import Counter
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from ai.crew.weights import Weights
from ai.odds import Odds
from game.model.effects import FRAGMENTS, GROW, KILL, MAX_DICE, NO_EFFECT, SHRINK, STUN, Effect
from game.pieces import ADULT, BABY, EGG, FRAGMENT, Stage
from game.rules.growth import GROWS_INTO, SHRINKS_INTO

MOST_HELP = 6
"""More dice than this from mates change no plan."""
_MEAN_BURST = 3.5


class Tally(NamedTuple):
    """A monster and all that is aimed at it."""

    stage: Stage
    grows: int = 0
    shrinks: int = 0
    kill_dice: int = 0
    bursts: int = 0
    stun_dice: int = 0
    wounds: int = 0
    """What earlier turns have done to it, where a rule module makes harm last."""

    def plus(self, effect: Effect) -> "Tally":
        kind = effect.kind
        return Tally(
            self.stage,
            self.grows + (kind is GROW),
            self.shrinks + (kind is SHRINK),
            self.kill_dice + effect.dice * (kind is KILL),
            self.bursts + (kind is FRAGMENTS),
            self.stun_dice + effect.dice * (kind is STUN),
            self.wounds,
        )


class Outlook:
    """What is expected to be left of a monster after the volley. There is one for each `Tally`."""

    __slots__ = ("attack", "move", "tally", "worth")

    def __init__(self, tally: Tally, worth: float, attack: float, move: int) -> None:
        self.tally, self.worth, self.attack, self.move = tally, worth, attack, move


class Blow(dict[Outlook, list[float]]):
    """One effect. `blow[outlook][dice]` is its gain, if mates can add that many dice to kill."""

    def __init__(self, appraiser: "Appraiser", effect: Effect) -> None:
        self._appraiser, self._effect = appraiser, effect
        self._after: dict[Outlook, Outlook] = {}
        self.kill_dice = effect.dice if effect.kind is KILL else 0

    def after(self, outlook: Outlook) -> Outlook:
        if outlook not in self._after:
            self._after[outlook] = self._appraiser.outlook(outlook.tally.plus(self._effect))
        return self._after[outlook]

    def __missing__(self, outlook: Outlook) -> list[float]:
        joint = self.after(outlook)
        gains = self[outlook] = [outlook.worth - joint.worth]
        # One die does nothing to an Adult, but earns its share of a kill that others can finish.
        for helping in range(1, MOST_HELP + 1):
            joint = self._appraiser.dice_to_kill(1).after(joint)
            share = (outlook.worth - joint.worth) * self.kill_dice / (self.kill_dice + helping)
            gains.append(max(gains[-1], share) if self.kill_dice else gains[0])
        return gains


class Gamble(Blow):
    """An untried weapon: the mean of the chits that it may hold. Mates do not count on it."""

    def __init__(self, appraiser: "Appraiser", chits: tuple[Effect, ...]) -> None:
        super().__init__(appraiser, NO_EFFECT)
        self._chits = [(appraiser.blow(chit), count / len(chits)) for chit, count in Counter(chits).items()]

    def after(self, outlook: Outlook) -> Outlook:
        return outlook

    def __missing__(self, outlook: Outlook) -> list[float]:
        gain = fsum([blow[outlook][0] * chance for blow, chance in self._chits])
        gains = self[outlook] = [gain] * (MOST_HELP + 1)
        return gains


class Appraiser:
    """The outlooks and blows of one level, filled in as they are needed."""

    def __init__(self, odds: Odds, weights: Weights) -> None:
        self._odds, self._weights = odds, weights
        self.worth = {EGG: weights.egg, FRAGMENT: weights.fragment, BABY: weights.baby, ADULT: weights.adult}
        self.outlook = lru_cache(maxsize=None)(self._foresee)
        self.blow = lru_cache(maxsize=None)(lambda effect: Blow(self, effect))
        self.dice_to_kill = lru_cache(maxsize=None)(lambda dice: self.blow(Effect(KILL, dice)))
        self.gamble = lru_cache(maxsize=2048)(lambda chits: Gamble(self, chits))
        self.awake = {stage: self.outlook(Tally(stage)) for stage in self.worth}
        self.asleep = {stage: self.outlook(Tally(stage, stun_dice=MAX_DICE)) for stage in self.worth}

    def _foresee(self, tally: Tally) -> Outlook:
        """Follow the effects in the rules' order, as if counters never ran out."""
        odds, stage, laid = self._odds, tally.stage, 0.0
        for _ in range(tally.grows):
            laid += self.worth[EGG] * (stage is ADULT and odds.level.options.grow_weapon_lays_egg)
            stage = GROWS_INTO.get(stage, stage)
        for _ in range(tally.shrinks):
            if stage not in SHRINKS_INTO:
                return Outlook(tally, laid, 0.0, 0)
            stage = SHRINKS_INTO[stage]
        left = 1 - odds.to_finish(stage, tally.wounds)[tally.kill_dice]
        if tally.bursts:
            stage, left = FRAGMENT, left * tally.bursts * _MEAN_BURST
        stats, asleep = odds.level.stages[stage], odds.to_stun[stage][tally.stun_dice]
        # However many dice it has, a sleeping monster must stay worth killing.
        relief = min(self._weights.stun * stats.dice, self.worth[stage] * 0.75)
        worth = laid + left * (self.worth[stage] - asleep * relief)
        return Outlook(tally, worth, left * (1 - asleep) * stats.dice, stats.move)


appraiser_of = lru_cache(maxsize=32)(Appraiser)
