"""What the bots expect of each weapon effect. These are fast formulas, which a test holds to the rules."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ai.odds import Odds
from game.model.effects import ABOUT, FRAGMENTS, GROW, KILL, NONE, SHRINK, STUN, Effect, EffectKind
from game.pieces import ADULT, FRAGMENT, Stage
from game.rules.effect_table import EFFECTS
from game.rules.growth import GROWS_INTO, SHRINKS_INTO

MEAN_BURST = 3.5


class Target(NamedTuple):
    """A monster, and all that is aimed at it."""

    stage: Stage
    wounds: int = 0
    """What earlier turns have done to it, where a rule module makes damage last."""
    amounts: tuple[int, ...] = (0,) * len(EFFECTS)
    """For each effect in the rules' order: its dice, or its hits if it has no dice."""

    def plus(self, effect: Effect) -> "Target":
        amounts = list(self.amounts)
        amounts[_PLACE[effect.kind]] += effect.dice or bool(ABOUT[effect.kind].meaning)
        return Target(self.stage, self.wounds, tuple(amounts))


class Remains:
    """What is left of a target on average, once the effects have applied in the rules' order."""

    def __init__(self, odds: Odds, target: Target, burst: float = MEAN_BURST) -> None:
        self._odds, self._wounds, self._burst = odds, target.wounds, burst
        self.stage, self.count, self.asleep, self.eggs_laid = target.stage, 1.0, 0.0, 0
        for kind, amount in zip(EFFECTS, target.amounts, strict=True):
            if amount and self.count:
                MODELS[kind].apply(self, amount)

    def grow(self, hits: int) -> None:
        for _ in range(hits):
            self.eggs_laid += self.stage is ADULT and self._odds.level.options.grow_weapon_lays_egg
            self.stage = GROWS_INTO.get(self.stage, self.stage)

    def shrink(self, hits: int) -> None:
        for _ in range(hits):
            if self.stage in SHRINKS_INTO:
                self.stage = SHRINKS_INTO[self.stage]
            else:
                self.count = 0.0

    def kill(self, dice: int) -> None:
        self.count *= 1 - self._odds.to_finish(self.stage, self._wounds)[dice]

    def burst(self, hits: int) -> None:
        if self._burst:
            self.stage, self.count = FRAGMENT, self.count * hits * self._burst

    def stun(self, dice: int) -> None:
        self.asleep = self._odds.to_stun[self.stage][dice]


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
_PLACE = {kind: place for place, kind in enumerate(EFFECTS)}
