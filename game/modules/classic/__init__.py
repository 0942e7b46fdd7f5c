"""The boxed game's rules. Each is an option of a level's `[classic]` table: see docs/designers/levels.md."""

from dataclasses import dataclass
from typing import ClassVar

from game.engine.phases import Automatic
from game.engine.working_state import WorkingState
from game.model.level import Level
from game.modules.classic import boats, close_quarters, discovery, ending, robot, soundness
from game.modules.classic.settings import Settings
from game.pieces import CrewId, Number
from game.rules.ending import LastSideStanding
from game.rules.growth import grow
from game.rules.rulebook import Rulebook


@dataclass(frozen=True, eq=False)
class Classic(Settings):
    name: ClassVar[str] = "classic"

    def amend(self, rulebook: Rulebook) -> None:
        rulebook.save_checks.append(soundness.flaws)
        if self.crew_first:
            discovery.amend_crew_first(rulebook)
        if self.discovery:
            discovery.amend(rulebook)
        if self.close_quarters:
            rulebook.restrictions.append(close_quarters.refusal)
        if self.boats:
            rulebook.actions |= boats.RULES
            rulebook.replace("activate", rulebook.find("activate"), Automatic(name="boats", run=boats.board_and_launch))
        if self.boats or self.countdown or self.points:
            rulebook.countdown = self.countdown
            rulebook.restrictions.append(ending.countdown_refusal)
            # The end is looked for only after both, so that the last to leave can still have the ship set to blow.
            rulebook.replace("self_destruct", Automatic(name="self_destruct", run=ending.count_down, deadly=True))
            rulebook.replace_condition(LastSideStanding, ending.AbandonShip())
            rulebook.epilogue.append(ending.VOYAGE)

    def prey(self, level: Level, crew: list[CrewId]) -> list[CrewId]:
        return (self.robot and robot.among(level, crew)) or crew

    def digest(self, game: WorkingState, eater: Number, meal: CrewId) -> None:
        if self.robot and robot.among(game.level, [meal]):
            robot.disagree_with(game, eater)
        else:
            grow(game, eater)
