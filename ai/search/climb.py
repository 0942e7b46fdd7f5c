"""Hill climbing for the GM: a small change replaces the best plan so far, if it does better in the same worlds."""

from collections.abc import Callable, Iterator
from math import fsum

from ai.search.race import TWEAK, Budget, D, mean_and_error, rollout_cost
from ai.search.rollout import imagined, roll_out
from game.chance import Dice
from game.pieces import Side
from game.view import View

_FEWEST_WORLDS = 2
"""From here on, a change is dropped as soon as it is behind. Most are, so most cost little."""


def climb(
    view: View, best: D, changes: Callable[[D], Iterator[D]], worlds: int, doubt: float, budget: Budget, dice: Dice
) -> D:
    """A change must stay ahead through all the `worlds`, and end `doubt` standard errors ahead."""
    cost, tried = rollout_cost(view, best), [best]
    trials = [imagined(view, Side.MONSTERS, number, dice) for number in range(worlds)]
    to_beat: list[float] = []

    def results_if_better(changed: D) -> list[float]:
        results: list[float] = []
        gains: list[float] = []
        for number, world in enumerate(trials):
            unplayed = number == len(to_beat)
            if not budget.afford(cost * (1 + unplayed)):
                return []
            if unplayed:
                to_beat.append(roll_out(world, best, Side.MONSTERS))
            results.append(roll_out(world, changed, Side.MONSTERS))
            gains.append(results[-1] - to_beat[number])
            if len(gains) >= _FEWEST_WORLDS and fsum(gains) <= 0:
                return []
        mean, error = mean_and_error(gains)
        return results if mean > doubt * error else []

    others = changes(best)
    while (changed := next(others, None)) is not None and budget.afford(TWEAK):
        if changed not in tried:
            tried.append(changed)
            if results := results_if_better(changed):
                best, to_beat, others = changed, results, changes(changed)
    return best
