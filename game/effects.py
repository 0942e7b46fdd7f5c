"""What a weapon does to a monster: the chits in the cup."""

import re
from enum import StrEnum

from msgspec import Struct

MAX_DICE = 99


class EffectKind(StrEnum):
    GROW = "grow"
    SHRINK = "shrink"
    KILL = "kill"
    FRAGMENTS = "fragments"
    STUN = "stun"
    NONE = "none"


GROW, SHRINK, KILL, FRAGMENTS, STUN, NONE = EffectKind


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: EffectKind
    dice: int = 0

    @classmethod
    def parse(cls, text: str) -> "Effect":
        """Read the spelling that levels use, such as `kill4` or `grow`."""
        if text in (GROW, SHRINK, FRAGMENTS, NONE):
            return cls(EffectKind(text))
        rolled = re.fullmatch(r"(kill|stun)([0-9]{1,9})", text)
        if not rolled:
            raise ValueError(f"{text!r} is not an effect: use fragments, grow, shrink, none, killN or stunN")
        if not 1 <= int(rolled[2]) <= MAX_DICE:
            raise ValueError(f"{text!r} is past the limit: an effect has 1 to {MAX_DICE} dice")
        return cls(EffectKind(rolled[1]), int(rolled[2]))

    def __str__(self) -> str:
        return f"{self.kind}{self.dice or ''}"

    @property
    def harmful(self) -> bool:
        """Whether it helps the monsters."""
        return self.kind is GROW or self.kind is FRAGMENTS

    @property
    def meaning(self) -> str:
        if self.dice:
            return f"{self.dice} {'die' if self.dice == 1 else 'dice'} to {self.kind}"
        return {GROW: "makes it grow", SHRINK: "shrinks it", FRAGMENTS: "bursts it", NONE: "no effect"}[self.kind]


NO_EFFECT = Effect(NONE)
