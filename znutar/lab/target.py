"""The balance that a designer wants, and how near to it is near enough."""

from typing import Any, NamedTuple

from game.model.endings import Result
from znutar.lab.stats import Estimate, tango

CREW_SCORE = {Result.CREW: 1.0, Result.MONSTERS: 0.0, Result.DRAW: 0.5, Result.UNFINISHED: 0.5}
"""Its mean is a half just when both sides win equally often, however many games are drawn."""
EVEN = 0.5
SCORE_MEANS = "The score counts a game that nobody wins as half, so 50% means that both sides win equally often."


def crew_score(wins: float, losses: float, games: float) -> Estimate:
    """The mean of `CREW_SCORE`."""
    return Estimate(*(EVEN + lead / 2 for lead in tango(wins, losses, games)))


class Target(NamedTuple):
    crew_win_rate: float | None
    """None asks for an even game, which is judged by the crew's score."""
    tolerance: float

    @property
    def even(self) -> bool:
        return self.crew_win_rate is None

    @property
    def value(self) -> float:
        return EVEN if self.crew_win_rate is None else self.crew_win_rate

    @property
    def name(self) -> str:
        return "an even game" if self.even else f"a crew win rate of {100 * self.value:g}%"

    @property
    def margin(self) -> str:
        return in_points(self.tolerance)

    def score(self, result: Result | None) -> float:
        """What one game adds to the measure that is aimed at."""
        assert result
        return CREW_SCORE[result] if self.even else float(result is Result.CREW)

    def json(self) -> dict[str, Any]:
        measure = "crew_score" if self.even else "crew_win_rate"
        return {"target": self.value, "measure": measure, "tolerance": self.tolerance}


def in_points(share: float) -> str:
    return f"{100 * share:g} point{'s' * (share != 0.01)}"
