"""The module's state, for an agent that learns. docs/designers/own-bots.md lists the names."""

from collections.abc import Iterator
from functools import partial

from game.modules.plot import state
from game.pieces import STAGES, CrewId, Stage
from game.tabletop.plot.reactions import Feeling
from game.view import View
from znutar.text.measures import Measure, code


def measures() -> Iterator[Measure]:
    yield Measure("crew", "plot_points", state.points)
    for stage in STAGES:
        yield Measure("crew", f"feeling:{stage}", partial(_feeling, stage))
        yield Measure("crew", f"strength:{stage}", partial(_strength, stage))
    yield Measure("monsters", "plot_points", state.monster_points)


def _feeling(stage: Stage, view: View, crew: CrewId) -> int:
    reaction = state.state_of(view).met.get(crew, {}).get(stage)
    return 1 + code(reaction.feeling, Feeling) if reaction else 0


def _strength(stage: Stage, view: View, crew: CrewId) -> int:
    reaction = state.state_of(view).met.get(crew, {}).get(stage)
    return reaction.strength if reaction else 0
