"""Bots playing on in a working copy, with no checks and no history."""

from collections.abc import Mapping

from ai.bot import Bot
from game import drafts, machine
from game.chance import Dice
from game.decisions import Decision
from game.engine.working_state import WorkingState
from game.pieces import Side
from game.view import View


def next_decision(view: View, bots: Mapping[Side, Bot], dice: Dice) -> Decision | None:
    """None once the game is over."""
    waiting = drafts.waiting(view)
    if waiting is None:
        return None
    crew = view.awake_crew() if waiting.side is Side.CREW and not view.question else ()
    return bots[waiting.side].complete(view, waiting.kind(), crew, dice)


def played_out(game: WorkingState, bots: Mapping[Side, Bot], dice: Dice) -> WorkingState:
    while decision := next_decision(game, bots, dice):
        machine.play(game, decision)
    return game
