"""The battle for the ship, fought with plot points."""

from dataclasses import dataclass, replace
from typing import ClassVar

from game.phases import Automatic
from game.rulebook import Rulebook
from game.systems.plot.aboard import bites, forecast, meetings, volley
from game.systems.plot.aboard.ledger import REROLL
from game.systems.plot.aboard.numbers import Numbers


@dataclass(frozen=True, eq=False)
class Plot(Numbers):
    name: ClassVar[str] = "plot"

    def amend(self, rulebook: Rulebook) -> None:
        find = rulebook.find
        rulebook.replace(
            "fences",
            replace(find("fences"), run=volley.strike_fences),
            Automatic(name="monsters_met", run=meetings.meet),
        )
        rulebook.replace("attacks", replace(find("attacks"), run=bites.maul, resume=bites.resume))
        rulebook.replace("orders", replace(find("orders"), run=bites.run_away, resume=bites.resume))
        rulebook.replace(
            "volley",
            replace(find("volley"), run=volley.attack, resume=volley.resume),
            Automatic(name="crew_met", run=meetings.meet),
        )
        rulebook.topics[REROLL] = "Spend a plot point on a re-roll"
        rulebook.outlooks, rulebook.maul_odds = forecast.outlooks, forecast.maul_odds
