"""The battle for the ship, fought with plot points."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from game.engine.phases import Automatic, Phase
from game.modules.plot import crew_attacks, first_meetings, monster_attacks
from game.modules.plot.settings import Settings
from game.modules.plot.state import REROLL
from game.rules.rulebook import Rulebook


@dataclass(frozen=True, eq=False)
class Plot(Settings):
    name: ClassVar[str] = "plot"

    def amend(self, rulebook: Rulebook) -> None:
        def rerun(name: str, **changes: Any) -> Phase:
            """The standard phase, with its rules for what is legal, but our way of rolling."""
            return replace(rulebook.find(name), **changes)

        fences = rerun("fences", run=crew_attacks.strike_fences)
        shooting = rerun("volley", run=crew_attacks.attack, resume=crew_attacks.resume)
        rulebook.replace("fences", fences, Automatic(name="monsters_met", run=first_meetings.meet))
        rulebook.replace("attacks", rerun("attacks", run=monster_attacks.attack, resume=monster_attacks.resume))
        rulebook.replace("orders", rerun("orders", run=monster_attacks.run_away, resume=monster_attacks.resume))
        rulebook.replace("volley", shooting, Automatic(name="crew_met", run=first_meetings.meet))
        rulebook.topics[REROLL] = "Spend a plot point on a re-roll"
        rulebook.bites_apart = True
