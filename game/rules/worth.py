"""What each crew member is worth to his owner, which the deal evens out (rule 2.1)."""

from game.model.level import CrewStats, Level
from game.pieces import CrewId

PARTS = 100
"""Worths are whole hundredths of a point, so that they add up alike on every machine."""


def worths(level: Level) -> dict[CrewId, int]:
    """For the crew who are dealt. Estimates are scaled to the worths that the level gives, whatever their unit."""
    aboard = {crew: level.crew[crew] for crew in level.dealt_crew()}
    estimates = {crew: _estimate(stats, level.options.survivor_points) for crew, stats in aboard.items()}
    given = {crew: round(stats.worth * PARTS) for crew, stats in aboard.items() if stats.worth is not None}
    actual, expected = sum(given.values()), sum(estimates[crew] for crew in given)
    if actual:
        estimates = {crew: estimate * actual // expected for crew, estimate in estimates.items()}
    return estimates | given


def _estimate(stats: CrewStats, survivor_points: int) -> int:
    """A straight line fitted to the Znutar's measured worths: a share of the points for surviving, and some kills."""
    return 75 * (stats.con + survivor_points) + 660 * stats.dice
