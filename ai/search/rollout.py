"""Playing a decision out in a world that fits what the View shows, against an opponent of some style."""

from typing import NamedTuple

from ai import value
from ai.bot import Bot
from ai.field import SPARRING
from ai.value.features import Features
from ai.value.network import Chances, network
from game import machine
from game.chance import Dice, Stream
from game.decisions import Decision, Outbreak
from game.engine.state import State
from game.engine.working_state import WorkingState
from game.pieces import Side
from game.view import View

_DRAW = 0.05
"""Better than a loss, but not worth any real chance of a win."""
_BLUNDERS = {"burnt": 0.05, "gassed": 0.015}
"""The crew hardly ever hit each other in self-play, so the cost of that is set and not learnt."""


class World(NamedTuple):
    state: State
    bots: dict[Side, Bot]
    bots_dice: Stream


def imagined(view: View, side: Side, number: int, dice: Dice) -> World:
    """The opponent's styles take turns, by `number`."""
    bots = {it: value.HEURISTICS[it] if it is side else SPARRING[it][number % len(SPARRING[it])] for it in Side}
    return World(machine.imagine(view, dice), bots, Stream(dice.below(1 << 64)))


def worth(chances: Chances, side: Side) -> float:
    return (chances.crew if side is Side.CREW else chances.monsters) + _DRAW * (1 - chances.crew - chances.monsters)


def appraise(facts: Features) -> float:
    """For the crew, without dice."""
    blunders = _BLUNDERS["burnt"] * facts.get("burnt", 0) + _BLUNDERS["gassed"] * facts.get("gassed", 0)
    return worth(network().chances(facts), Side.CREW) * max(0.0, 1 - blunders)


def roll_out(world: World, decision: Decision, side: Side) -> float:
    """Its worth to `side` once the other has replied. An outbreak is judged as soon as the crew have deployed."""
    game = WorkingState.begin(world.state)
    machine.play(game, decision)
    to_orders = not isinstance(decision, Outbreak)
    return worth(value.played_on(game, world.bots, Dice(world.bots_dice), {}, to_orders=to_orders), side)
