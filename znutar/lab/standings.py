"""What a league's games add up to, for each pairing and for each bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ai.field import HELD_OUT
from game.model.endings import Result
from game.pieces import Side
from znutar.lab.games import Setup
from znutar.lab.ratings import ANCHOR, Scores
from znutar.lab.runner import Round
from znutar.lab.stats import Estimate, GroupedRate
from znutar.lab.target import CREW_SCORE
from znutar.lab.totals import Totals


@dataclass
class Entrant:
    bot: str
    side: Side
    wins: GroupedRate = field(default_factory=GroupedRate)
    wins_against_held_out: GroupedRate = field(default_factory=GroupedRate)

    @property
    def held_out(self) -> bool:
        return self.bot in HELD_OUT[self.side]

    def add(self, opponents: Sequence["Entrant"], played: Round) -> None:
        """Its games on one seed, one against each opponent."""
        win = Result.CREW if self.side is Side.CREW else Result.MONSTERS
        won = [record.result is win for record in played]
        self.wins.add(won)
        if unseen := [hit for hit, opponent in zip(won, opponents, strict=True) if opponent.held_out]:
            self.wins_against_held_out.add(unseen)

    def json(self) -> dict[str, Any]:
        def rate(wins: GroupedRate) -> dict[str, Any] | None:
            return {"games": wins.games.trials, **wins.estimate.json("rate")} if wins.games.trials else None

        return {
            "bot": self.bot,
            "side": self.side,
            "held_out": self.held_out,
            "wins": rate(self.wins),
            "wins_against_held_out": rate(self.wins_against_held_out),
        }


class Standings:
    def __init__(self, setup: Setup, crews: Sequence[str], gms: Sequence[str]) -> None:
        self.crews = [Entrant(bot, Side.CREW) for bot in crews]
        self.gms = [Entrant(bot, Side.MONSTERS) for bot in gms]
        self.pairs = {(crew, gm): Totals(setup._replace(crew=crew, monsters=gm)) for crew in crews for gm in gms}
        self.scores = Scores(len(crews), len(gms))

    def add(self, played: Round) -> None:
        """One seed's games, in the order of `pairs`."""
        for totals, record in zip(self.pairs.values(), played, strict=True):
            totals.add(record)
        self.scores.add([CREW_SCORE[record.result] for record in played if record.result])
        width = len(self.gms)
        for row, crew in enumerate(self.crews):
            crew.add(self.gms, played[row * width : (row + 1) * width])
        for column, gm in enumerate(self.gms):
            gm.add(self.crews, played[column::width])

    def ranked(self, side: Side) -> list[tuple[Entrant, Estimate]]:
        """A side's bots with their ratings, best first."""
        if not self.scores.seeds:
            return []
        ratings = self.scores.ratings()
        entrants, estimates = (self.crews, ratings.crew) if side is Side.CREW else (self.gms, ratings.monsters)
        return sorted(zip(entrants, estimates, strict=True), key=lambda rated: -rated[1].value)

    def json(self) -> dict[str, Any]:
        ranked = [*self.ranked(Side.CREW), *self.ranked(Side.MONSTERS)]
        return {
            "games": self.scores.seeds,
            "pairs": [{"crew": crew, "monsters": gm, **totals.headline()} for (crew, gm), totals in self.pairs.items()],
            "ratings": [entrant.json() | rating.json("rating") for entrant, rating in ranked],
            "anchor": ANCHOR,
            "crew_advantage": self.scores.ratings().crew_advantage.json("rating") if ranked else None,
        }
