"""The stress system as a way to fight for the ship."""

from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from game.phases import Automatic, Choice
from game.rulebook import Rulebook
from game.systems.stress.aboard import actions, forecast, nerves, rolling
from game.systems.stress.aboard.numbers import Numbers


@dataclass(frozen=True)
class Stress(Numbers):
    name: ClassVar[str] = "stress"

    def amend(self, rulebook: Rulebook) -> None:
        attacks = rulebook.find("attacks")
        assert isinstance(attacks, Choice)
        rulebook.replace("attacks", replace(attacks, run=partial(nerves.watch_the_mauling, attacks.run)))
        rulebook.replace("volley", Automatic(name="volley", run=rolling.begin, resume=rolling.resume, deadly=True))
        rulebook.replace("crew_wake", rulebook.find("crew_wake"), Automatic(name="unwind", run=nerves.unwind))
        rulebook.actions |= actions.RULES
        rulebook.topics[rolling.PUSH] = "Push a roll"
        rulebook.outlooks, rulebook.dangers = forecast.outlooks, forecast.dangers
