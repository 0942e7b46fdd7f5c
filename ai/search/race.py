"""Successive halving: play every candidate out in the same worlds, drop the worse half, and go again."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from ai.search.budget import ROLLOUT, Budget
from ai.search.rollout import roll_out
from game import machine
from game.chance import Dice
from game.decisions import Decision
from game.pieces import Side
from game.view import View

D = TypeVar("D", bound=Decision)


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
    field = list(range(min(len(candidates), max(1, int(budget.left / ROLLOUT / 3)))))
    totals = [*head_starts, *[0.0] * len(candidates)]
    while len(field) > 1:
        heats = (len(field) - 1).bit_length()
        for _ in range(max(1, int(budget.left / ROLLOUT / heats / len(field)))):
            if budget.afford(ROLLOUT * len(field)):
                world = machine.imagine(view, dice)
                for runner in field:
                    totals[runner] += roll_out(world, candidates[runner], side)
        field = sorted(field, key=lambda runner: -totals[runner])[: (len(field) + 1) // 2]
    return candidates[field[0]]
