"""Reaction rolls. They are made between fights, so that no odds change after the orders are given."""

from game.systems.plot.aboard import ledger
from game.systems.plot.aboard.events import PlotMet, PlotReacted
from game.systems.plot.reactions import react
from game.turn import Turn


def meet(turn: Turn) -> None:
    lairs = turn.monsters_by_area()
    for crew in turn.awake_crew():
        for monster in lairs.get(turn.crew[crew].area, ()):
            if (stage := monster.stage) in ledger.of(turn).met.get(crew, ()):
                continue
            ledger.remember(turn, crew, stage, reaction := react(turn.dice))
            if reaction.feeling:
                left = ledger.pay(turn, crew, ledger.sway(turn, crew, stage).points)
                turn.tell(PlotReacted(crew, stage, reaction, left))
            else:
                turn.tell(PlotMet(crew, stage, reaction))
