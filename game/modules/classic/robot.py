"""The Robot draws every attack in its area, and is bad for whatever eats it."""

from game.engine.working_state import WorkingState
from game.model.effects import NO_EFFECT
from game.model.level import Level, Trait
from game.modules.classic.events import RobotDigested
from game.pieces import CrewId, Number
from game.rules import stun
from game.rules.effect_table import take_effect
from game.rules.hits import Blow, Hit, Volley


def among(level: Level, crew: list[CrewId]) -> list[CrewId]:
    return [one for one in crew if Trait.ROBOT in level.crew[one].traits]


def disagree_with(game: WorkingState, eater: Number) -> None:
    chit = game.dice.pick(game.level.cup or (NO_EFFECT,))
    game.tell(RobotDigested(game.monsters[eater], chit))
    take_effect(game, Volley({chit.kind: [Blow(Hit(eater, None, None), chit)]}, stun.IN_OWN_TURN))
