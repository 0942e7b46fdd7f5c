"""What a weapon does to a monster: the chits in the cup."""

import re
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from game.pieces import Side

MAX_DICE = 99


class EffectKind(StrEnum):
    GROW = "grow"
    SHRINK = "shrink"
    KILL = "kill"
    FRAGMENTS = "fragments"
    STUN = "stun"
    NONE = "none"


GROW, SHRINK, KILL, FRAGMENTS, STUN, NONE = EffectKind


class About(NamedTuple):
    favours: Side | None
    meaning: str = ""
    """What it does, in words. An effect without one has dice, and is told by their number."""


ABOUT = {
    GROW: About(Side.MONSTERS, "makes it grow"),
    SHRINK: About(Side.CREW, "shrinks it"),
    KILL: About(Side.CREW),
    FRAGMENTS: About(Side.MONSTERS, "bursts it"),
    STUN: About(Side.CREW),
    NONE: About(None, "no effect"),
}
_SPELLINGS = [kind if about.meaning else f"{kind}N" for kind, about in ABOUT.items()]


class Effect(Struct, frozen=True, omit_defaults=True):
    kind: EffectKind
    dice: int = 0

    @classmethod
    def parse(cls, text: str) -> "Effect":
        """Read the spelling that levels use, such as `kill4` or `grow`."""
        parts = re.fullmatch(r"([a-z_]+)([0-9]{0,9})", text)
        if not parts or parts[1] + "N" * bool(parts[2]) not in _SPELLINGS:
            raise ValueError(f"{text!r} is not an effect: use {', '.join(_SPELLINGS[:-1])} or {_SPELLINGS[-1]}")
        if parts[2] and not 1 <= int(parts[2]) <= MAX_DICE:
            raise ValueError(f"{text!r} is past the limit: an effect has 1 to {MAX_DICE} dice")
        return cls(EffectKind(parts[1]), int(parts[2] or 0))

    def __str__(self) -> str:
        return f"{self.kind}{self.dice or ''}"

    @property
    def harmful(self) -> bool:
        return ABOUT[self.kind].favours is Side.MONSTERS

    @property
    def helpful(self) -> bool:
        return ABOUT[self.kind].favours is Side.CREW

    @property
    def meaning(self) -> str:
        return ABOUT[self.kind].meaning or f"{self.dice} {'die' if self.dice == 1 else 'dice'} to {self.kind}"


NO_EFFECT = Effect(NONE)
