"""Playing a decision out, in a world that fits what the View shows."""

from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM
from ai.modules import leaves_the_fight
from ai.search import value
from ai.search.features import FeatureFinder
from game import drafts, machine
from game.chance import Dice
from game.decisions import Decision, Orders, SelfDestruct
from game.engine.state import State
from game.engine.working_state import WorkingState
from game.model.endings import Result
from game.pieces import Side
from game.view import View

_CREW, _GM = HeuristicCrew(), HeuristicGM()
_WINS = {Side.CREW: Result.CREW, Side.MONSTERS: Result.MONSTERS}
_DRAW = 0.05
"""Better than a loss, but not worth any real chance of a win."""
_MOST_STEPS = 500
"""In case a rule module never comes round to the crew's orders."""


def self_destructs(orders: Orders) -> bool:
    return any(isinstance(order.action, SelfDestruct) for order in orders.orders.values())


def _is_a_fight(view: View, orders: Orders) -> bool:
    """The value function knows only the turn-by-turn fight, so a prologue or an escape is played out."""
    return (
        view.turn > 0
        and not self_destructs(orders)
        and not any(leaves_the_fight(view, order.action) for order in orders.orders.values())
    )


def roll_out(world: State, decision: Decision, side: Side) -> float:
    """The chance that `side` wins, once the heuristic bots have played on to the crew's next orders."""
    game, dice = WorkingState.begin(world), Dice(world.secrets.dice)
    for _ in range(_MOST_STEPS):
        machine.play(game, decision)
        wanted = drafts.waiting(game)
        if wanted is None:
            break
        if wanted.side is Side.CREW:
            decision = _CREW.complete(game, wanted.kind(), game.awake_crew(), dice)
        else:
            decision = _GM.complete(game, wanted.kind(), (), dice)
        if isinstance(decision, Orders) and _is_a_fight(game, decision):
            return value.chance(value.log_odds(FeatureFinder(game).features(decision.orders), side))
    return 1.0 if game.result is _WINS[side] else 0.0 if game.result in _WINS.values() else _DRAW
