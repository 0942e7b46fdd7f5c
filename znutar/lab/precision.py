"""When a study has played enough."""

from collections.abc import Callable, Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from znutar.lab.stats import Z95, Estimate

_FEWEST_GAMES = 30
_GAMES_BETWEEN_LOOKS = 10
_MOST_GAMES_FORETOLD = 10**7


class Precision(NamedTuple):
    """It looks only at an interval's width. A run that stopped on where the interval lay would mislead."""

    half_width: float

    @property
    def games_for_a_rate(self) -> int:
        """Enough for any rate."""
        return max(_FEWEST_GAMES, ceil((Z95 / 2 / self.half_width) ** 2))

    @property
    def most_games(self) -> int:
        """Enough even for a difference, whose range is twice as wide."""
        return 4 * self.games_for_a_rate

    def met_by(self, estimates: Iterable[Estimate]) -> bool:
        return all(one.high - one.low <= 2 * self.half_width for one in estimates)

    def stops(self, games: int, estimates: Callable[[], Iterable[Estimate]]) -> bool:
        return games >= _FEWEST_GAMES and games % _GAMES_BETWEEN_LOOKS == 0 and self.met_by(estimates())


def more_games(played: int, settles: Callable[[float], bool]) -> int | None:
    """About how many more games would settle a question, if they went like those played. None if no run would.

    `settles` says whether so many times the games would.
    """
    times = 1.0
    while played and times * played < _MOST_GAMES_FORETOLD:
        times *= 1.03
        if settles(times):
            more = ceil((times - 1) * played)
            unit: int = 10 ** max(floor(log10(more)) - 1, 0)
            return ceil(more / unit) * unit
    return None


def more_in_words(more: int | None, noun: str) -> str:
    if more is None:
        return f"These {noun}s cannot tell how many more it would take."
    return f"At these rates it would take about {more:,} more {noun}{'s' * (more > 1)}."
