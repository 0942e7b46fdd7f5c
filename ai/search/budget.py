"""Effort, counted in simulated turns so that a seed fixes the game on any machine."""

from game.pieces import Side
from game.view import View

TURNS = {Side.CREW: 650, Side.MONSTERS: 1200}
"""What a side may simulate in each of its turns, when `think` is 1. The GM often has no use for his share."""

# What each piece of work costs, as a share of one turn of the heuristic bots.
ROLLOUT = 1.25
"""A turn played out, and an appraisal at its end."""
PLAN = 0.6  # Making a whole plan for the crew.
APPRAISAL = 0.17  # Scoring a plan by estimate, without playing it out.
TWEAK = 0.1
"""Making one candidate that is not a whole plan for the crew."""
_MOST_PIECES = 100


def turns_for(view: View, side: Side) -> float:
    """A turn with a crowd aboard takes longer to simulate, so fewer of them fit in the same time."""
    return TURNS[side] * min(1.0, _MOST_PIECES / max(1, len(view.crew) + len(view.monsters)))


class Budget:
    def __init__(self, turns: float) -> None:
        self.left = turns

    def afford(self, cost: float, reserve: float = 0.0) -> bool:
        """Pay `cost`, unless that would leave less than `reserve`."""
        if self.left - cost < reserve:
            return False
        self.left -= cost
        return True
