"""The fight for the ship under Rogue Space's rules."""

from dataclasses import dataclass, replace
from typing import ClassVar

from game.phases import Automatic
from game.rulebook import Rulebook
from game.systems.rogue.aboard import actions, damage, forecast, sick_bay
from game.systems.rogue.aboard.bites import Bites
from game.systems.rogue.aboard.bout import LUCK
from game.systems.rogue.aboard.figures import Figures
from game.systems.rogue.aboard.talents import Talents
from game.systems.rogue.aboard.volley import Volley


@dataclass(frozen=True, kw_only=True)
class Rogue(Figures):
    name: ClassVar[str] = "rogue"

    def amend(self, rulebook: Rulebook) -> None:
        bites, volley, talents = Bites(), Volley(), Talents()
        attacks = replace(rulebook.find("attacks"), run=bites.attack, resume=bites.resume)  # type: ignore[arg-type]
        rulebook.replace("attacks", attacks)
        rulebook.replace("fences", Automatic(name="fences", run=damage.strike_fences, deadly=True))
        rulebook.replace(
            "volley",
            Automatic(name="volley", run=volley.attack, resume=volley.resume, deadly=True),
            Automatic(name="talents", run=talents.use, resume=talents.resume),
        )
        rulebook.replace("crew_wake", Automatic(name="sick_bay", run=sick_bay.nurse), rulebook.find("crew_wake"))
        rulebook.actions |= actions.RULES
        rulebook.topics[LUCK] = "Use luck"
        rulebook.outlooks, rulebook.maul_odds = forecast.outlooks, forecast.maul_odds
        rulebook.dangers = forecast.dangers
        rulebook.bites_apart = True
