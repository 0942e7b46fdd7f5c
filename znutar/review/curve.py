"""The crew's chance of winning at each point of a game."""

from collections.abc import Sequence

from ai import value
from game.view import View
from znutar.session import RunningGame

QUICK_SAMPLES = 6
"""For the few positions that take more than a look-up, such as those of the set-up."""
_LEAST_TURN = 0.02


def views_of(game: RunningGame) -> list[View]:
    return [game.view_after(half) for half in game.history]


def chance(view: View, samples: int = QUICK_SAMPLES) -> float:
    return value.chances(view, samples).crew


def curve(game: RunningGame, samples: int = QUICK_SAMPLES) -> list[float]:
    """One chance for each entry of the history, from the bare set-up on. Nothing is searched, so it is cheap."""
    return [chance(view, samples) for view in views_of(game)]


def by_swing(chances: Sequence[float]) -> list[int]:
    """The places of the halves in the history, the greatest swing first."""
    return sorted(range(1, len(chances)), key=lambda place: -abs(chances[place] - chances[place - 1]))


def turning_points(chances: Sequence[float]) -> list[int]:
    """The places of the three greatest swings, in the order of play. A flat game has fewer."""
    return sorted(place for place in by_swing(chances)[:3] if abs(chances[place] - chances[place - 1]) >= _LEAST_TURN)
