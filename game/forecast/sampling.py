"""Chances found by playing many games, on dice that are the same every time."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from game.chance import Dice

T = TypeVar("T", bound=Hashable)

_BATCH = 250


def sampled(
    play: Callable[[Dice], Iterable[T]], tolerance: float, matters: Callable[[T], bool] = lambda outcome: True
) -> dict[T, float]:
    """How often `play` gives each outcome. Each that `matters` is within `tolerance`, by three standard errors."""
    counts, played = Counter[T](), 0
    batch = min(_BATCH, round(5 / tolerance))
    while True:
        for _ in range(batch):
            counts.update(play(Dice.seeded("odds", played := played + 1)))
        # Two made-up games each way keep an outcome that has not been seen yet from looking impossible.
        rates = [(count + 2) / (played + 4) for count in (0, *(counts[it] for it in counts if matters(it)))]
        if 9 * max(rate * (1 - rate) for rate in rates) <= played * tolerance * tolerance:
            return {outcome: count / played for outcome, count in counts.items()}
