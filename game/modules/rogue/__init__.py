"""The fight for the ship under Rogue Space's rules."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from game.engine.phases import Automatic
from game.modules.rogue import actions, crew_attacks, wounds
from game.modules.rogue.crew_attacks import CrewAttacks
from game.modules.rogue.monster_attacks import MonsterAttacks
from game.modules.rogue.roll_sequence import LUCK
from game.modules.rogue.settings import Settings
from game.modules.rogue.state import fits_omen
from game.modules.rogue.talents import Talents
from game.rules.effect_table import strike_fences
from game.rules.rulebook import Rulebook


@dataclass(frozen=True, kw_only=True)
class Rogue(Settings):
    name: ClassVar[str] = "rogue"

    def amend(self, rulebook: Rulebook) -> None:
        bites, volley, talents = MonsterAttacks(), CrewAttacks(), Talents()
        attacks = replace(rulebook.find("attacks"), run=bites.attack, resume=bites.resume)  # type: ignore[arg-type]
        rulebook.replace("attacks", attacks)
        rulebook.replace(
            "fences",
            Automatic(name="fences", run=partial(strike_fences, table=crew_attacks.ROGUE_EFFECTS), deadly=True),
        )
        rulebook.replace(
            "volley",
            Automatic(name="volley", run=volley.attack, resume=volley.resume, deadly=True),
            Automatic(name="talents", run=talents.use, resume=talents.resume),
        )
        rulebook.replace("crew_wake", Automatic(name="sick_bay", run=wounds.nurse), rulebook.find("crew_wake"))
        rulebook.actions |= actions.RULES
        rulebook.topics[LUCK] = "Use luck"
        rulebook.may_hold = fits_omen
        rulebook.bites_apart = True
