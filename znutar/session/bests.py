"""What the history adds up to: personal bests, and medals. A game with a caveat adds nothing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.pieces import Side
from znutar.storage.progress import PastGame

MEDAL_OPPONENTS = ("normal", "hard")


class Contest(NamedTuple):
    """Games that can be compared."""

    level: str
    side: Side | None
    opponent: str

    @classmethod
    def of(cls, game: PastGame) -> "Contest":
        return cls(game.level, game.side, game.opponent)


class Best(NamedTuple):
    """Of equal games, the earlier holds the record."""

    games: Sequence[PastGame]

    @property
    def wins(self) -> list[PastGame]:
        return [game for game in self.games if game.won]

    @property
    def highest(self) -> PastGame | None:
        """The win with the best score. The monsters have no score."""
        return max((game for game in self.wins if game.side is Side.CREW), key=lambda game: game.score, default=None)

    @property
    def fastest(self) -> PastGame | None:
        return min(self.wins, key=lambda game: game.turns, default=None)


def bests(games: Iterable[PastGame]) -> dict[Contest, Best]:
    contests: dict[Contest, list[PastGame]] = {}
    for game in games:
        if not game.caveats:
            contests.setdefault(Contest.of(game), []).append(game)
    return {contest: Best(played) for contest, played in contests.items()}


def keeps_medals(game: PastGame) -> bool:
    return not game.caveats and game.side is Side.CREW and game.opponent in MEDAL_OPPONENTS


def mission_wins(games: Iterable[PastGame], level: str) -> list[PastGame]:
    return [game for game in games if game.level == level and game.won and keeps_medals(game)]


def medals(games: Iterable[PastGame], level: str) -> set[int]:
    """The places of the medals held. They need not all come from one game."""
    return {place for game in mission_wins(games, level) for place, earned in enumerate(game.medals) if earned}
