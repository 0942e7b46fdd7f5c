"""Keeping a forecast quick when a great many attacks fall on one monster."""

from collections.abc import Mapping
from math import floor, fsum
from typing import Any, TypeVar

Case = TypeVar("Case", bound=tuple[Any, ...])
_EFFORT = 50_000
"""The cases that one monster's forecast may follow, over all the attacks on it."""
_FEWEST = 400
_GOLDEN = 0.6180339887498949


def thinned(cases: Mapping[Case, float], attack: int, attacks: int) -> Mapping[Case, float]:
    """The chance of each case after `attack` of `attacks`: all of them, or an even sample if they are too many.

    Likely cases stay as they are. The rest are pooled with their neighbours, which leaves each chance right on average.
    """
    most = max(_FEWEST, _EFFORT // attacks)
    if len(cases) <= most:
        return cases
    unlikely = sorted(case for case, chance in cases.items() if chance < 1 / most)
    kept = {case: chance for case, chance in cases.items() if chance >= 1 / most}
    pooled, picks = fsum(cases[case] for case in unlikely), max(1, most - len(kept))
    reached = (0.5 + attack * _GOLDEN) % 1  # Each attack starts its sample somewhere else, so that errors cancel.
    for case in unlikely if pooled else ():
        before, reached = reached, reached + cases[case] / pooled * picks
        if times := floor(reached) - floor(before):
            kept[case] = times * pooled / picks
    return kept
