"""Successive halving: play every candidate out in the same worlds, drop the worse half, and go again."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import fsum, sqrt
from typing import TypeVar

from ai.search.rollout import imagined, roll_out
from game.chance import Dice
from game.decisions import Decision, Outbreak
from game.pieces import Side
from game.view import View

TURNS = {Side.CREW: 350, Side.MONSTERS: 750}
"""What a side may simulate in each of its turns, when `think` is 1. The GM often has no use for his share."""

# What each piece of work costs, as a share of one turn of the heuristic bots.
ROLLOUT = 1.25
"""A turn played out, and an appraisal at its end."""
PLAYOUT = 4.0
"""The rest of a game that the network cannot judge."""
PLAN = 0.6  # Making a whole plan for the crew.
APPRAISAL = 0.17  # Scoring a plan by estimate, without playing it out.
DEPLOYMENT = 1.0
TWEAK = 0.1
"""Making one candidate that is not a whole plan for the crew."""
_MOST_PIECES = 100
_FEWEST_WORLDS, _STANDARD_ERRORS, _WORTH_HAVING = 6, 2.0, 0.004
D = TypeVar("D", bound=Decision)


def rollout_cost(view: View, decision: Decision) -> float:
    if view.level.is_scripted:
        return PLAYOUT
    return DEPLOYMENT + APPRAISAL if isinstance(decision, Outbreak) else ROLLOUT


def turns_for(view: View, side: Side) -> float:
    """A turn with a crowd aboard takes longer to simulate, so fewer of them fit in the same time."""
    return TURNS[side] * min(1.0, _MOST_PIECES / max(1, len(view.crew) + len(view.monsters)))


class Budget:
    """Effort, counted in simulated turns so that a seed fixes the game on any machine."""

    def __init__(self, turns: float) -> None:
        self.left = turns

    def afford(self, cost: float, reserve: float = 0.0) -> bool:
        """Pay `cost`, unless that would leave less than `reserve`."""
        if self.left - cost < reserve:
            return False
        self.left -= cost
        return True


def distinct(candidates: Iterable[D]) -> list[D]:
    found: list[D] = []
    for candidate in candidates:
        if candidate not in found:
            found.append(candidate)
    return found


def race(
    view: View, side: Side, candidates: Sequence[D], budget: Budget, dice: Dice, head_starts: Sequence[float] = ()
) -> D:
    """The best of `candidates`, which come likeliest first. `head_starts` are added to their totals."""
    cost, worlds = rollout_cost(view, candidates[0]), count()
    field = list(range(min(len(candidates), max(1, int(budget.left / cost / 3)))))
    starts = [*head_starts, *[0.0] * len(candidates)]
    results: list[list[float]] = [[] for _ in field]

    def ranked() -> list[int]:
        return sorted(field, key=lambda runner: -starts[runner] - fsum(results[runner]))

    while len(field) > 1:
        heats, kept = (len(field) - 1).bit_length(), (len(field) + 1) // 2
        for _ in range(max(1, int(budget.left / cost / heats / len(field)))):
            if len(field) <= kept or not budget.afford(cost * len(field)):
                break
            world = imagined(view, side, next(worlds), dice)
            for runner in field:
                results[runner].append(roll_out(world, candidates[runner], side))
            leader, *others = ranked()
            field = [leader, *(runner for runner in others if _may_catch_up(results[runner], results[leader]))]
        field = ranked()[:kept]
    return candidates[field[0]]


def _may_catch_up(runner: list[float], leader: list[float]) -> bool:
    """Whether more worlds could still show it to be better by enough to matter. Most choices are soon plain."""
    if len(leader) < _FEWEST_WORLDS:
        return True
    mean, error = mean_and_error([ours - theirs for ours, theirs in zip(runner, leader, strict=True)])
    return mean + _STANDARD_ERRORS * error > _WORTH_HAVING


def mean_and_error(gaps: list[float]) -> tuple[float, float]:
    count = len(gaps)
    mean = fsum(gaps) / count
    return mean, sqrt(fsum([(gap - mean) * (gap - mean) for gap in gaps]) / (count - 1) / count)
