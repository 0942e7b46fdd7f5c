"""The bots' tactics for each rule module, and what those of a level say together."""

from functools import lru_cache

from ai.modules.classic.tactics import ClassicTactics
from ai.modules.plot.tactics import PlotTactics
from ai.modules.rogue.tactics import RogueTactics
from ai.modules.stress.tactics import StressTactics
from ai.objective import ObjectiveTactics
from ai.odds import Odds
from ai.tactics import Tactics
from game.decisions import Action, Answer
from game.model.level import Level
from game.modules.classic import Classic
from game.modules.plot import Plot
from game.modules.rogue import Rogue
from game.modules.stress import Stress
from game.pieces import CrewId
from game.view import View

TACTICS: dict[str, Tactics] = {
    Classic.name: ClassicTactics(),
    Stress.name: StressTactics(),
    Plot.name: PlotTactics(),
    Rogue.name: RogueTactics(),
}


@lru_cache(maxsize=32)
def tactics_of(level: Level) -> tuple[Tactics, ...]:
    if missing := [module.name for module in level.modules if module.name not in TACTICS]:
        raise LookupError(f"the bots have no tactics for the rule module {missing[0]!r}: add it to ai.modules.TACTICS")
    own = [ObjectiveTactics()] if level.objective else []
    return (*own, *(TACTICS[module.name] for module in level.modules))


@lru_cache(maxsize=32)
def odds_of(level: Level) -> Odds:
    return next((tactics.odds for tactics in tactics_of(level) if tactics.odds), Odds)(level)


def has_last_resort(view: View) -> bool:
    return any(tactics.has_last_resort(view) for tactics in tactics_of(view.level))


def leaves_the_fight(view: View, action: Action | None) -> bool:
    return action is not None and any(tactics.leaves_the_fight(action) for tactics in tactics_of(view.level))


def decoys(view: View) -> list[CrewId]:
    return [crew for tactics in tactics_of(view.level) for crew in tactics.decoys(view)]


def bounties(view: View) -> dict[CrewId, float]:
    return {crew: more for tactics in tactics_of(view.level) for crew, more in tactics.bounties(view).items()}


def answer(view: View, draft: Answer) -> Answer:
    if draft.choice is None and view.question:
        for tactics in tactics_of(view.level):
            if choice := tactics.answer(view, view.question):
                return Answer(choice)
    return draft
