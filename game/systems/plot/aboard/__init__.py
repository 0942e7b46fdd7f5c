"""The battle for the ship, fought with plot points."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from game.phases import Automatic, Phase
from game.rulebook import Rulebook
from game.systems.plot.aboard import bites, forecast, meetings, volley
from game.systems.plot.aboard.ledger import REROLL
from game.systems.plot.aboard.numbers import Numbers


@dataclass(frozen=True, eq=False)
class Plot(Numbers):
    name: ClassVar[str] = "plot"

    def amend(self, rulebook: Rulebook) -> None:
        def rerun(name: str, **changes: Any) -> Phase:
            """The standard phase, with its rules for what is legal, but our way of rolling."""
            return replace(rulebook.find(name), **changes)

        fences = rerun("fences", run=volley.strike_fences)
        shooting = rerun("volley", run=volley.attack, resume=volley.resume)
        rulebook.replace("fences", fences, Automatic(name="monsters_met", run=meetings.meet))
        rulebook.replace("attacks", rerun("attacks", run=bites.maul, resume=bites.resume))
        rulebook.replace("orders", rerun("orders", run=bites.run_away, resume=bites.resume))
        rulebook.replace("volley", shooting, Automatic(name="crew_met", run=meetings.meet))
        rulebook.topics[REROLL] = "Spend a plot point on a re-roll"
        rulebook.outlooks, rulebook.maul_odds = forecast.outlooks, forecast.maul_odds
        rulebook.bites_apart = True
