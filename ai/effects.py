"""What the bots expect of each weapon effect. These are fast formulas, which a test holds to the rules."""

from collections.abc import Callable, Sequence
from math import fsum, inf
from typing import NamedTuple, Protocol

from ai.odds import Odds
from game.chance import chance_to_reach
from game.model.effects import ABOUT, FRAGMENTS, GROW, KILL, NONE, SHRINK, STUN, Effect, EffectKind
from game.pieces import ADULT, EGG, FRAGMENT, STAGES, Stage, WeaponId
from game.rules.effect_table import EFFECTS
from game.rules.growth import GROWS_INTO, SHRINKS_INTO
from game.rules.rulebook import rulebook_of
from game.view import View

_MEAN_FRAGMENTS = 3.5
_ENDLESS_SUPPLY = dict.fromkeys(STAGES, inf)


class Target(NamedTuple):
    """A monster, and all that is aimed at it."""

    stage: Stage
    wounds: int = 0
    """What earlier turns have done to it, where a rule module makes damage last."""
    amounts: tuple[int, ...] = (0,) * len(EFFECTS)
    """For each effect in the rules' order: its dice, or its hits if it has no dice."""

    def plus(self, effect: Effect) -> "Target":
        amounts = list(self.amounts)
        amounts[_AMOUNT_INDEX[effect.kind]] += effect.dice or bool(ABOUT[effect.kind].meaning)
        return Target(self.stage, self.wounds, tuple(amounts))


class Remains:
    """What is left of a target on average, once the effects have applied in the rules' order."""

    def __init__(self, odds: Odds, target: Target, free: Sequence[int] = (), asleep: bool = False):
        """`free` is the counters of each stage that are left in the supply. Without it, they never run out."""
        self._odds, self._wounds = odds, target.wounds
        self._free: dict[Stage, float] = dict(zip(STAGES, free, strict=True)) if free else _ENDLESS_SUPPLY
        self.stage, self.count, self.asleep, self.eggs_laid = target.stage, 1.0, float(asleep), 0
        for kind, place in _AMOUNT_INDEX.items():
            if (amount := target.amounts[place]) and self.count:
                MODELS[kind].apply(self, amount)

    def _become(self, stage: Stage | None) -> bool:
        if stage is None or self._free[stage] <= 0:
            return False
        self._free[self.stage] += 1
        self._free[stage] -= 1
        self.stage = stage
        return True

    def grow(self, hits: int) -> None:
        for _ in range(hits):
            if self.stage is not ADULT:
                self._become(GROWS_INTO[self.stage])
            elif self._odds.level.options.grow_weapon_lays_egg and self._free[EGG] > 0:
                self._free[EGG] -= 1
                self.eggs_laid += 1

    def shrink(self, hits: int) -> None:
        if not all(self._become(SHRINKS_INTO.get(self.stage)) for _ in range(hits)):
            self.count = 0.0

    def kill(self, dice: int) -> None:
        self.count *= 1 - self._odds.to_finish(self.stage, self._wounds)[dice]

    def burst(self, hits: int) -> None:
        free = self._free[FRAGMENT] + (self.stage is FRAGMENT)
        if free >= 6 * hits:
            self.count = self.count * hits * _MEAN_FRAGMENTS
        elif free > 0:
            self.count *= fsum(chance_to_reach(hits, total + 1) for total in range(int(free)))
        if free > 0:
            self.stage, self.asleep = FRAGMENT, 0.0

    def stun(self, dice: int) -> None:
        self.asleep = max(self.asleep, self._odds.to_stun[self.stage][dice])


class WeaponWeights(Protocol):
    """The part of the crew's `Weights` that prices a weapon."""

    @property
    def die(self) -> float: ...
    @property
    def stun_die(self) -> float: ...
    @property
    def shrink(self) -> float: ...


class EffectModel(NamedTuple):
    apply: Callable[[Remains, int], None]
    worth: Callable[[WeaponWeights, int], float]
    """To the crew, of a weapon with so many dice. They never use one that is worth 0."""
    threat: Callable[[Odds, Stage, int], float]
    """To a monster, of one hit with so many dice. Death is 1, and a hit that helps it is below 0."""


MODELS: dict[EffectKind, EffectModel] = {
    GROW: EffectModel(Remains.grow, lambda *_: 0.0, lambda *_: -0.5),
    SHRINK: EffectModel(Remains.shrink, lambda weights, _: weights.shrink, lambda *_: 0.5),
    KILL: EffectModel(
        Remains.kill, lambda weights, dice: weights.die * dice, lambda odds, stage, dice: odds.to_kill[stage][dice]
    ),
    FRAGMENTS: EffectModel(Remains.burst, lambda *_: 0.0, lambda *_: 0.0),
    STUN: EffectModel(
        Remains.stun,
        lambda weights, dice: weights.stun_die * dice,
        lambda odds, stage, dice: odds.to_stun[stage][dice] / 2,
    ),
    NONE: EffectModel(lambda *_: None, lambda *_: 0.0, lambda *_: 0.0),
}
_AMOUNT_INDEX = {kind: place for place, kind in enumerate(EFFECTS)}


def possible_chits(view: View, weapon: WeaponId) -> list[Effect]:
    """What a weapon may hold, given all that has been revealed or hinted."""
    if weapon in view.known:
        return [view.known[weapon]]
    may_hold = rulebook_of(view.level).may_hold
    return [chit for chit in view.unseen_chits() if may_hold(view, weapon, chit)]
