"""The games that the value of a position is learnt from. They are varied, so that it sees what poor play costs."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

import levels
from ai import Bot, value
from ai.baselines import RandomGM
from ai.crew import HeuristicCrew
from ai.field import SPARRING
from ai.playout import next_decision
from ai.search.crew_variations import STYLES, other_orders
from ai.value.features import Features
from game import drafts, machine
from game.chance import Dice, derive
from game.decisions import Decision, Deployment, Growth, Orders, Outbreak
from game.engine.working_state import WorkingState
from game.model.endings import Result
from game.pieces import Side
from game.rules.orders import Plan
from game.view import View

BATCH = 200
_LEVELS = (
    *[("znutar",)] * 62,
    *[("classic",)] * 9,
    *[("skirmish",)] * 4,
    *[("last_stand",)] * 3,
    *[("znutar", f"system={system}") for system in ("stress", "plot", "rogue")] * 3,
    *[(level, f"system={system}") for system in ("stress", "plot", "rogue") for level in ("classic", "skirmish")],
    *[("znutar", f"monsters.adult.con={con}") for con in (12, 22)],
    ("znutar", "monsters.baby.con=9", "monsters.egg.con=8"),
    ("znutar", "monsters.baby.dice=3"),
    ("znutar", "monsters.adult.dice=3", "monsters.adult.supply=8"),
    ("znutar", "rules.monster_movement=free"),
    ("znutar", "position.known=all"),
)
"""A hundred shares. Each is a level and its settings."""
_MOST_POSITIONS = 60
_RESULTS = {Result.CREW: 0, Result.MONSTERS: 1}


class Positions(NamedTuple):
    """A row for each position, in the order of play."""

    names: list[str]
    features: Any
    results: Any
    """0 if the crew won, 1 if the monsters did, and otherwise 2."""
    to_go: Any
    """How many more positions its game has."""


@lru_cache(maxsize=32)
def _blueprint(name: str, *settings: str) -> levels.Blueprint:
    return levels.load(name, settings=settings)


def new_game(seed: int, name: str, *settings: str) -> WorkingState:
    blueprint = _blueprint(name, *settings)
    return WorkingState.begin(machine.start(blueprint.level, seed, effects=blueprint.effects)[0])


def _strayed(view: View, decision: Decision, dice: Dice) -> Decision:
    """`decision` with some of it changed at random."""
    if isinstance(decision, Orders) and value.is_a_fight(view, decision):
        for crew in dice.shuffled(decision.orders)[: 1 + dice.below(6)]:
            order = next(other_orders(Plan(view, decision), crew, dice), decision.orders[crew])
            decision = decision if drafts.faults(view, changed := decision.with_order(crew, order)) else changed
    elif isinstance(decision, Deployment):
        moved = {crew: dice.pick(view.level.crew[crew].start) for crew in dice.shuffled(decision.areas)[:6]}
        return Deployment(decision.areas | moved)
    elif isinstance(decision, Growth | Outbreak):
        return RandomGM().complete(view, type(decision)(), (), dice)
    return decision


def _game(seed: int) -> tuple[list[Features], int]:
    dice = Dice.seeded(seed, "variety")
    game = new_game(seed, *dice.pick(_LEVELS))
    # A quarter of the games are the two heuristics', which `review` speaks of.
    plain = dict.fromkeys(Side, True) if not dice.below(4) else {side: not dice.below(6) for side in Side}
    bots: dict[Side, Bot] = {
        side: value.HEURISTICS[side] if plain[side] else dice.pick(SPARRING[side]) for side in Side
    }
    if not plain[Side.CREW] and dice.below(2):
        bots[Side.CREW] = HeuristicCrew(dice.pick(STYLES))
    players, positions = {"heuristic_crew": plain[Side.CREW], "heuristic_gm": plain[Side.MONSTERS]}, []
    while (waiting := drafts.waiting(game)) and (decision := next_decision(game, bots, dice)):
        if not plain[waiting.side] and not dice.below(4 if waiting.side is Side.CREW else 7):
            decision = _strayed(game, decision, dice)
        if facts := value.features(game, None if waiting.kind is Growth else decision):
            positions.append(facts | players)
        machine.play(game, decision)
    return positions[-_MOST_POSITIONS:], _RESULTS.get(game.result or Result.DRAW, 2)


def batch(job: tuple[int, int]) -> Positions:
    seed, first = job
    games = [_game(derive("learn", seed, number)) for number in range(first, first + BATCH)]
    rows = [facts for positions, _ in games for facts in positions]
    names = sorted({name for facts in rows for name in facts})
    return Positions(
        names,
        np.array([[facts.get(name, 0.0) for name in names] for facts in rows], np.float32),
        np.array([result for positions, result in games for _ in positions]),
        np.array([left for positions, _ in games for left in reversed(range(len(positions)))]),
    )
