"""The plot points that everyone has left, and what the crew make of the monsters."""

from game.engine.section import Section
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.plot.settings import UNMOVED, Sway, fighters_of
from game.pieces import CrewId, Monster, Number, Stage
from game.tabletop.plot.reactions import Reaction
from game.view import ModuleState, View

REROLL = "reroll"


class PlotState(ModuleState, Tagged, frozen=True, tag="plot_ledger"):
    """Its tables are replaced, never changed."""

    crew: dict[CrewId, int] = {}
    """The points of those who have gained or lost any."""
    wounds: dict[Number, int] = {}
    """A monster keeps these as it grows or shrinks."""
    met: dict[CrewId, dict[Stage, Reaction]] = {}


_SECTION = Section("plot", PlotState())
state_of, update = _SECTION.state_of, _SECTION.update


def points(view: View, crew: CrewId) -> int:
    return state_of(view).crew.get(crew, fighters_of(view.level).crew_sheets[crew].sheet.points)


def monster_points(view: View, monster: Monster) -> int:
    """Old wounds never kill a monster that shrinks."""
    full = fighters_of(view.level).settings.monsters[monster.stage].points
    return max(1, full - state_of(view).wounds.get(monster.number, 0))


def set_points(game: WorkingState, crew: CrewId, left: int) -> None:
    update(game, crew=state_of(game).crew | {crew: left})


def pay(game: WorkingState, crew: CrewId, change: int) -> int:
    """Give him points, or take any but his last. Returns what he has left."""
    set_points(game, crew, left := max(1, points(game, crew) + change))
    return left


def set_monster_points(game: WorkingState, monster: Monster, left: int) -> None:
    full = fighters_of(game.level).settings.monsters[monster.stage].points
    wounds = {number: lost for number, lost in state_of(game).wounds.items() if number in game.monsters}
    update(game, wounds=wounds | {monster.number: full - left})


def remember(game: WorkingState, crew: CrewId, stage: Stage, reaction: Reaction) -> None:
    met = state_of(game).met
    update(game, met=met | {crew: met.get(crew, {}) | {stage: reaction}})


def sway(view: View, crew: CrewId, stage: Stage) -> Sway:
    reaction = state_of(view).met.get(crew, {}).get(stage)
    return fighters_of(view.level).settings.sway(reaction) if reaction else UNMOVED
