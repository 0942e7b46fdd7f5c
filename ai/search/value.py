"""A side's chance of winning, judged from the facts that the crew's orders lead to."""

from math import fsum, sqrt

from ai.search.coefficients import CREW_WIN, MONSTERS_WIN
from ai.search.features import Features, scales
from game.pieces import Side

_NOTHING = (0.0, 0.0, 0.0)
_BLUNDERS = {"burnt": 0.5, "gassed": 0.15}
"""The crew hardly ever hit each other in self-play, so the cost of that is set and not fitted."""


def log_odds(facts: Features, side: Side) -> float:
    table, sign = (CREW_WIN, -1) if side is Side.CREW else (MONSTERS_WIN, 1)
    _, few_monsters, few_crew = scales(facts)
    total = sign * fsum([cost * facts.get(name, 0.0) for name, cost in _BLUNDERS.items()])
    for name, amount in facts.items():
        plain, by_monsters, by_crew = table.get(name, _NOTHING)
        total += amount * (plain + by_monsters * few_monsters + by_crew * few_crew)
    return total


def chance(odds: float) -> float:
    """Nearly the logistic curve. Unlike `exp`, `sqrt` is the same everywhere, and long tails keep a rout in order."""
    return 0.5 + 0.5 * odds / sqrt(5 + odds * odds)
