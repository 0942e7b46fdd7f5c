"""The chances for a sum of six-sided dice."""

from functools import cache
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

MOST_EXACT_DICE = 200


class Outlook(NamedTuple):
    """The chances for one monster. `backfire` is that it lives, and is hit by Grow or Fragments."""

    kill: float = 0.0
    stun: float = 0.0
    backfire: float = 0.0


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
