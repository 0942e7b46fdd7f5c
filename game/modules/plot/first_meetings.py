"""Reaction rolls. They are made between fights, so that no odds change after the orders are given."""

from game.engine.working_state import WorkingState
from game.modules.plot import state
from game.modules.plot.events import PlotMet, PlotReacted
from game.tabletop.plot.reactions import react


def meet(game: WorkingState) -> None:
    by_area = game.monsters_by_area()
    for crew in game.awake_crew():
        for monster in by_area.get(game.crew[crew].area, ()):
            if (stage := monster.stage) in state.state_of(game).met.get(crew, ()):
                continue
            state.remember(game, crew, stage, reaction := react(game.dice))
            if reaction.feeling:
                left = state.pay(game, crew, state.sway(game, crew, stage).points)
                game.tell(PlotReacted(crew, stage, reaction, left))
            else:
                game.tell(PlotMet(crew, stage, reaction))
