"""Trying a half-turn's plan in games imagined from the View."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import ai
from ai.playout import next_decision
from ai.value import BOTH_HEURISTIC, HEURISTICS, played_on
from game import drafts, machine
from game.chance import Dice
from game.decisions import Answer, Concede, Decision
from game.engine.working_state import WorkingState
from game.pieces import Side
from game.view import Snapshot, View
from znutar.session.halves import is_aside


class Step(NamedTuple):
    """One decision of a plan, and the position in which it is made."""

    position: Snapshot
    decision: Decision


def plan_in(decisions: Sequence[Decision]) -> list[Decision]:
    """What was decided before any dice. An answer to a roll belongs with the dice, but one that opens a half counts."""
    first = next((decision for decision in decisions if not is_aside(decision)), None)
    return [decision for decision in decisions if decision is first or not isinstance(decision, Answer)]


def _carry_out(game: WorkingState, plan: Sequence[Decision], dice: Dice) -> None:
    """`heuristic` answers in mid-fight, and decides afresh wherever other dice have made the plan illegal."""
    for decision in plan:
        if not (is_aside(decision) or isinstance(decision, Answer | Concede)):
            _answer_questions(game, dice)
        waiting = drafts.waiting(game)
        if not drafts.faults(game, decision):
            machine.play(game, decision)
        elif waiting and isinstance(decision, waiting.kind) and (instead := next_decision(game, HEURISTICS, dice)):
            machine.play(game, instead)


def _answer_questions(game: WorkingState, dice: Dice) -> None:
    while game.question and (answer := next_decision(game, HEURISTICS, dice)):
        machine.play(game, answer)


def is_certain(view: View, plan: Sequence[Decision]) -> bool:
    """Whether it rolls no die and tries no unknown weapon."""
    game = machine.suppose(view, dice := Dice.seeded("review"))
    untouched = dice.stream
    _carry_out(game, plan, Dice.seeded("review bots"))
    return dice.stream == untouched


def outcomes(view: View, plan: Sequence[Decision], samples: range) -> list[float]:
    """The crew's chance after `plan` in each of those games. Any plan meets the same chits and dice in each."""
    found = []
    for sample in samples:
        dice = Dice.seeded("review", view.decisions, sample)
        game = WorkingState.begin(machine.imagine(view, dice))
        _carry_out(game, plan, dice)
        found.append(played_on(game, HEURISTICS, dice, BOTH_HEURISTIC).crew)
    return found


def searched(view: View, side: Side, decisions: int, think: float) -> Iterator[Step]:
    """What `search` would do in that many decisions, or until the other side's turn."""
    bot, dice = ai.make("search", side, think), Dice.seeded("review search", view.decisions)
    game = WorkingState.begin(machine.imagine(view, dice))
    for _ in range(decisions):
        now, waiting = game.copy(), drafts.waiting(game)
        if not waiting or waiting.side is not side or not (decision := next_decision(now, {side: bot}, dice)):
            return
        yield Step(now.snapshot(), decision)
        machine.play(game, decision)
        _answer_questions(game, dice)
