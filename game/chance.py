"""Dice: randomness as a small value that is the same on every machine, and the chances of a sum."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from itertools import accumulate, product
from math import sqrt
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
MOST_EXACT_DICE = 200
_MASK = (1 << 64) - 1
_HANDFULS = tuple(product(range(1, 7), repeat=5))
"""Every throw of five dice, so that one draw serves for five."""


def derive(*parts: object) -> int:
    """A 64-bit seed from which `parts` cannot be traced."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


class Stream(Struct, frozen=True, omit_defaults=True):
    """A place in a random sequence."""

    position: int
    loaded: tuple[int, ...] = ()
    """Die faces that come up first, for scripted fights."""


class Dice:
    """Draws from a stream, by SplitMix64."""

    __slots__ = ("_loaded", "_position")

    def __init__(self, stream: Stream) -> None:
        self._position = stream.position
        self._loaded = stream.loaded

    @classmethod
    def seeded(cls, *parts: object) -> "Dice":
        return cls(Stream(derive(*parts)))

    @property
    def stream(self) -> Stream:
        return Stream(self._position, self._loaded)

    def below(self, bound: int) -> int:
        self._position = bits = (self._position + 0x9E3779B97F4A7C15) & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits ^ bits >> 31) * bound >> 64

    def die(self) -> int:
        if self._loaded:
            face, self._loaded = self._loaded[0], self._loaded[1:]
            return face
        return self.below(6) + 1

    def roll(self, dice: int) -> tuple[int, ...]:
        faces, self._loaded = self._loaded[:dice], self._loaded[dice:]
        while len(faces) < dice:
            faces += _HANDFULS[self.below(len(_HANDFULS))]
        return faces[:dice]

    def roll_for(self, dice: int, need: int) -> tuple[int, ...]:
        """A roll of which the rules ask only whether it reaches `need`, so that a forecast need try only two."""
        return self.roll(dice)

    def fraction(self) -> float:
        """A number from 0 up to 1."""
        return self.below(1 << 53) / (1 << 53)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order


def chance_to_reach(dice: int, need: int) -> float:
    """The chance that `dice` dice total `need` or more. Past `MOST_EXACT_DICE`, it is right to within 0.0003."""
    if need <= dice:
        return 1.0
    if need > 6 * dice:
        return 0.0
    if dice <= MOST_EXACT_DICE:
        return _tails(dice)[need - dice]
    # So many dice all make the same bell, so this reads the biggest exact one at as many deviations from its mean.
    above_mean = (need - 0.5 - 3.5 * dice) * sqrt(MOST_EXACT_DICE / dice)
    whole, part = divmod(3.5 * MOST_EXACT_DICE + 0.5 + above_mean, 1)
    below, above = (chance_to_reach(MOST_EXACT_DICE, int(whole) + step) for step in (0, 1))
    return below + part * (above - below)


@cache
def _ways(dice: int) -> tuple[int, ...]:
    """How many rolls give each total, from the lowest up."""
    if not dice:
        return (1,)
    running = [0, *accumulate([0] * 5 + list(_ways(dice - 1)) + [0] * 5)]
    return tuple(last - first for first, last in zip(running, running[6:], strict=False))


@cache
def _tails(dice: int) -> tuple[float, ...]:
    """The chance of each total or more, from the lowest up."""
    rolls = 6**dice
    return tuple(ways / rolls for ways in accumulate(reversed(_ways(dice))))[::-1]
