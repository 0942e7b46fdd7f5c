"""The Robot draws every attack in its area, and is bad for whatever eats it."""

from game.classic.events import RobotDigested
from game.effects import NO_EFFECT
from game.level import Level, Trait
from game.pieces import CrewId, Number
from game.rules import stun
from game.rules.hits import Blows, Volley, take_effect
from game.turn import Turn


def among(level: Level, crew: list[CrewId]) -> list[CrewId]:
    return [one for one in crew if Trait.ROBOT in level.crew[one].traits]


def disagree_with(turn: Turn, eater: Number) -> None:
    chit = turn.dice.pick(turn.level.cup or (NO_EFFECT,))
    turn.tell(RobotDigested(turn.monsters[eater], chit))
    take_effect(turn, Volley({chit.kind: {eater: Blows([None], chit.dice)}}, stun.IN_OWN_TURN))
