"""Playing a decision out in a world that fits what the View shows, and judging a side's chance of winning by it."""

from math import fsum, sqrt

from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM
from ai.modules import leaves_the_fight
from ai.search.coefficients import CREW_WIN, MONSTERS_WIN
from ai.search.features import FeatureFinder, Features, scales
from game import drafts, machine
from game.chance import Dice
from game.decisions import Decision, Orders, SelfDestruct
from game.engine.state import State
from game.engine.working_state import WorkingState
from game.model.endings import Result
from game.pieces import Side
from game.view import View

_NOTHING = (0.0, 0.0, 0.0)
_BLUNDERS = {"burnt": 0.5, "gassed": 0.15}
"""The crew hardly ever hit each other in self-play, so the cost of that is set and not fitted."""
_CREW, _GM = HeuristicCrew(), HeuristicGM()
_WINS = {Side.CREW: Result.CREW, Side.MONSTERS: Result.MONSTERS}
_DRAW = 0.05
"""Better than a loss, but not worth any real chance of a win."""
_MOST_STEPS = 500
"""In case a rule module never comes round to the crew's orders."""


def log_odds(facts: Features, side: Side) -> float:
    table, sign = (CREW_WIN, -1) if side is Side.CREW else (MONSTERS_WIN, 1)
    _, few_monsters, few_crew = scales(facts)
    total = sign * fsum([cost * facts.get(name, 0.0) for name, cost in _BLUNDERS.items()])
    for name, amount in facts.items():
        plain, by_monsters, by_crew = table.get(name, _NOTHING)
        total += amount * (plain + by_monsters * few_monsters + by_crew * few_crew)
    return total


def chance(odds: float) -> float:
    """Nearly the logistic curve. Unlike `exp`, `sqrt` is the same everywhere, and long tails keep a rout in order."""
    return 0.5 + 0.5 * odds / sqrt(5 + odds * odds)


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
            return chance(log_odds(FeatureFinder(game).features(decision.orders), side))
    return 1.0 if game.result is _WINS[side] else 0.0 if game.result in _WINS.values() else _DRAW
