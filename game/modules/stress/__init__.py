"""The stress system as a way to fight for the ship."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from game.engine.phases import Automatic, Choice
from game.modules.stress import actions, roll_sequence, state
from game.modules.stress.settings import Settings
from game.rules.rulebook import Rulebook


@dataclass(frozen=True)
class Stress(Settings):
    name: ClassVar[str] = "stress"

    def amend(self, rulebook: Rulebook) -> None:
        attacks = rulebook.find("attacks")
        assert isinstance(attacks, Choice)
        rulebook.replace("attacks", replace(attacks, run=partial(state.attack_before_witnesses, attacks.run)))
        rulebook.replace(
            "volley", Automatic(name="volley", run=roll_sequence.begin, resume=roll_sequence.resume, deadly=True)
        )
        rulebook.replace("crew_wake", rulebook.find("crew_wake"), Automatic(name="unwind", run=state.unwind))
        rulebook.actions |= actions.RULES
        rulebook.is_empty = state.is_empty
        rulebook.topics[roll_sequence.PUSH] = "Push a roll"
