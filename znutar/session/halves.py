"""How decisions fall into the half-turns of a history. A half is what `undo` takes back and a report retells."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from game import drafts, machine
from game.decisions import Answer, Concede, Decision, HandOver, IllegalDecisionError, Stand
from game.engine.events import Event, HalfBegan
from game.engine.state import State
from game.model.level import Level
from game.pieces import Side
from game.view import View
from znutar.storage.contents import HalfTurn


def is_aside(decision: Decision) -> bool:
    """Whether it can be made at any time, and moves no piece."""
    return isinstance(decision, HandOver | Stand)


def in_mid_fight(view: View) -> bool:
    return view.question is not None and not drafts.in_epilogue(view)


def side_of(view: View, decision: Decision) -> Side:
    waiting = drafts.waiting(view)
    assert waiting
    return decision.side if isinstance(decision, Concede) else waiting.side


def goes_on(last: HalfTurn, before: View, step: HalfTurn) -> bool:
    """Whether `step` is more of the half `last`. The monsters' turn is several decisions, and the crew's is one."""
    if in_mid_fight(before) and last.side and not isinstance(step.decisions[0], Concede):
        return True
    same_turn = (last.side, last.turn) == (step.side, step.turn)
    return same_turn and (step.side is Side.MONSTERS or all(map(is_aside, last.decisions)))


def joined(last: HalfTurn, before: View, step: HalfTurn) -> HalfTurn:
    """Answering in mid-fight does not make a bot's turn a person's."""
    by_human = last.by_human or (step.by_human and not in_mid_fight(before) and not is_aside(step.decisions[0]))
    decisions, events = last.decisions + step.decisions, last.events + step.events
    return replace(last, by_human=by_human, decisions=decisions, events=events, position=step.position)


def last_human_turn(history: Sequence[HalfTurn], level: Level) -> int:
    """The place of the last half in which a person played a turn; 0 if there is none."""
    for place in reversed(range(1, len(history))):
        half = history[place]
        played = [decision for decision in half.decisions if not is_aside(decision)]
        if in_mid_fight(View.of(history[place - 1].position, level)):
            played = [decision for decision in played if not isinstance(decision, Answer)]
        if half.by_human and played:
            return place
    return 0


def events_since(history: Sequence[HalfTurn], place: int) -> list[Event]:
    """With the heading of that half, which is the last event of the one before."""
    heading = [event for event in history[place - 1].events[-1:] if place and isinstance(event, HalfBegan)]
    return [*heading, *(event for half in history[place:] for event in half.events)]


def earlier_turns(half: HalfTurn, state: State) -> tuple[Decision, ...]:
    """The decisions in `half`, which began at `state`, that come before its last turn.

    Only a save from version 0.1 has any: it ran together all that the crew decided under one turn number.
    """
    start = end = 0
    with suppress(IllegalDecisionError):  # The rules may have changed since.
        for count, decision in enumerate(half.decisions if half.side is Side.CREW else (), start=1):
            if not is_aside(decision):
                start, end = start if in_mid_fight(state.view) else end, count
            state = machine.step(state, decision)[0]
    return half.decisions[:start]
