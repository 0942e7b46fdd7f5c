"""What a position is worth: each side's chance of winning from it, as learnt by self-play."""

from collections.abc import Mapping

from ai.bot import Bot
from ai.crew import HeuristicCrew
from ai.gm import HeuristicGM
from ai.modules import leaves_the_fight
from ai.playout import next_decision
from ai.value.features import FeatureFinder, Features
from ai.value.network import Chances, network
from game import drafts, machine
from game.chance import Dice
from game.decisions import Decision, Growth, Orders, SelfDestruct
from game.engine.working_state import WorkingState
from game.model.endings import Result
from game.pieces import Side
from game.view import View

__all__ = ["Chances", "chances", "chances_after"]

HEURISTICS: Mapping[Side, Bot] = {Side.CREW: HeuristicCrew(), Side.MONSTERS: HeuristicGM()}
BOTH_HEURISTIC: Features = {"heuristic_crew": 1.0, "heuristic_gm": 1.0}
"""Without these inputs, the network takes a side to play as any of the sparring styles might."""
_SAMPLES = 200
_PLAYOUTS = 24
"""The network knows nothing of objectives and reinforcements, so such a game is played to its end this many times."""
_MOST_STEPS = 500
"""In case a rule module never comes round to a position that can be judged."""


def chances(view: View, samples: int = _SAMPLES) -> Chances:
    """If `heuristic` plays on for both sides. It uses no secret, and the same View always gives the same answer.

    At the start of a half-turn it is one look-up. Elsewhere, as on a voyage, it is the mean of imagined games.
    """
    if view.ending:
        return _final(view)
    if view.level.is_scripted:
        return chances_after(view, [], _PLAYOUTS)
    decision = None if _monsters_begin(view) else next_decision(view, HEURISTICS, Dice.seeded("value"))
    if facts := features(view, decision):
        return network().chances(facts | BOTH_HEURISTIC)
    assert decision
    return chances_after(view, [decision], samples)


def chances_after(view: View, decisions: list[Decision], samples: int = _SAMPLES) -> Chances:
    """Once `decisions` are made in turn, and before any of their dice fall.

    Where the dice make a later one illegal, `heuristic` decides instead.
    """
    crew = monsters = 0.0
    for sample in range(samples):
        game, left = machine.suppose(view, dice := Dice.seeded("value", sample)), list(decisions)
        while left and not game.ending:
            usable = not game.question or len(left) == len(decisions)
            decision = left.pop(0) if usable else None
            if decision is None or drafts.faults(game, decision):
                decision = next_decision(game, HEURISTICS, dice)
            assert decision
            machine.play(game, decision)
        found = played_on(game, HEURISTICS, dice, BOTH_HEURISTIC)
        crew, monsters = crew + found.crew, monsters + found.monsters
    return Chances(crew / samples, monsters / samples)


def played_on(
    game: WorkingState, bots: Mapping[Side, Bot], dice: Dice, players: Features, *, to_orders: bool = False
) -> Chances:
    """Let `bots` play until the network can judge: at the start of either half-turn, or only of the crew's."""
    for _ in range(_MOST_STEPS):
        if game.ending:
            break
        judged = not game.level.is_scripted
        decision = None if judged and _monsters_begin(game) and not to_orders else next_decision(game, bots, dice)
        if judged and (facts := features(game, decision)):
            return network().chances(facts | players)
        assert decision
        machine.play(game, decision)
    return _final(game)


def features(view: View, decision: Decision | None) -> Features | None:
    """Of the start of the monsters' half, with no decision; or of orders for a fight. Nothing else can be judged."""
    if decision is None:
        return FeatureFinder(view).features(None)
    if isinstance(decision, Orders) and is_a_fight(view, decision):
        return FeatureFinder(view).features(decision.orders)
    return None


def is_a_fight(view: View, orders: Orders) -> bool:
    """Not a prologue, an escape or the self-destruct."""
    actions = [order.action for order in orders.orders.values() if order.action]
    return view.turn > 0 and not any(isinstance(it, SelfDestruct) or leaves_the_fight(view, it) for it in actions)


def _monsters_begin(view: View) -> bool:
    waiting = drafts.waiting(view)
    return waiting is not None and waiting.kind is Growth


def _final(view: View) -> Chances:
    return Chances(float(view.result is Result.CREW), float(view.result is Result.MONSTERS))
