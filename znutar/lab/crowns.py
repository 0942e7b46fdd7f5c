"""Whether the game is fair among the crew's players: who is crowned, over the games that the crew win."""

from collections import defaultdict
from typing import Any

from game.model.level import Level
from game.pieces import CrewId, Player
from znutar.lab.games import Record
from znutar.lab.stats import Estimate, Rate, Share, with_intervals
from znutar.lab.summary import Intervals, Section, Table
from znutar.text.wording import counted


class Crowns:
    """A tie splits the crown, so that the seats' shares add up to 1."""

    def __init__(self, level: Level, players: int) -> None:
        self._level = level
        self._by_seat: dict[Player, Share] = {seat: Share() for seat in range(1, players + 1)}
        self._by_crew: dict[CrewId, Share] = defaultdict(Share)
        self._ties = Rate()

    def add(self, record: Record) -> None:
        if not record.crowned:
            return
        won = dict.fromkeys(record.crowned, 1 / len(record.crowned))
        self._ties.add(len(won) > 1)
        for seat, share in self._by_seat.items():
            share.add(won.get(seat, 0.0))
        for crew, owner in record.owners.items():
            self._by_crew[crew].add(won.get(owner, 0.0))

    def json(self) -> dict[str, Any]:
        seats = {str(seat): share.estimate for seat, share in self._by_seat.items()}
        crew = {crew: share.estimate for crew, share in self._by_crew.items()}
        shares = with_intervals({"by_seat": seats, "by_crew": crew, "ties": self._ties.estimate})
        return {"games": self._ties.trials, **shares}

    def section(self) -> Section:
        if len(self._by_seat) == 1 or not self._ties.trials:
            return Section()
        fair = 1 / len(self._by_seat)
        seats = {f"Seat {seat}": share.estimate for seat, share in self._by_seat.items()}
        ranked = sorted(self._by_crew.items(), key=lambda item: -item[1].estimate.value)
        crew = {self._level.crew[crew].name: share.estimate for crew, share in ranked}
        seat, member = max(seats, key=lambda seat: seats[seat].value), next(iter(crew))
        lines = [
            f"A fair share of the crowns, over the crew's {counted(self._ties.trials, 'win')}, is {fair:.1%}. "
            f"{seat} takes the most, {seats[seat].percent()}.",
            f"The best crew member to own is {member}, whose owner takes {crew[member].percent()}.",
            "The top of a ranking owes something to luck, so trust it only if its interval is well clear of fair.",
        ]
        titles = ("Crowns by seat", "Crowns by crew member owned")
        tables = [_table(titles[0], "Seat", seats), _table(titles[1], "Crew member", crew)]
        axis = "Share of the crew's wins"
        return Section(lines, tables, [Intervals(titles[0], axis, seats, fair), Intervals(titles[1], axis, crew, fair)])


def _table(title: str, heading: str, shares: dict[str, Estimate]) -> Table:
    return Table(title, (heading, "Crowned"), [(name, share.percent()) for name, share in shares.items()])
