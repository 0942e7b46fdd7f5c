"""Exact chances for a sum of six-sided dice."""

from functools import cache
from math import comb
from typing import NamedTuple


class Outlook(NamedTuple):
    """The chances for one monster. `backfire` is that it lives, and is hit by Grow or Fragments."""

    kill: float = 0.0
    stun: float = 0.0
    backfire: float = 0.0


@cache
def chance_to_reach(dice: int, need: int) -> float:
    """The chance that `dice` dice total `need` or more."""
    if need <= dice:
        return 1.0
    if need > 6 * dice:
        return 0.0
    # Inclusion-exclusion over the dice that would have to show more than six.
    short = sum((-1) ** k * comb(dice, k) * comb(need - 1 - 6 * k, dice) for k in range((need - 1 - dice) // 6 + 1))
    rolls: int = 6**dice
    return float((rolls - short) / rolls)
