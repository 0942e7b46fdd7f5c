"""What the other side's next turn will do to those who play a draft. It is found by playing both, many times."""

from collections.abc import Callable, Iterator
from enum import Enum
from math import fsum
from typing import NamedTuple, TypeAlias

from game import drafts, machine
from game.chance import Dice
from game.decisions import Decision
from game.engine import events
from game.forecast.sampling import sampled
from game.pieces import AreaId, CrewId, Number, Side
from game.view import View

Decider: TypeAlias = Callable[[View], Decision]
"""Makes whatever decision the game waits for."""

TOLERANCE = 0.035
_MOST_CERTAIN = 0.999
"""Samples cannot show that a death is sure."""


class Danger(NamedTuple):
    dies: dict[CrewId | Number, float]
    """For each of the drafting side's pieces, the chance that the other side's next turn kills it, unless that is 0."""
    crew_lost: float
    """The mean, over the draft and that turn together."""
    monsters_killed: float
    moves: dict[tuple[AreaId, AreaId], float]
    """The chance that some monster walks from the one area to the other in that turn."""


_When = Enum("_When", "NOW NEXT_TURN")


class _Death(NamedTuple):
    piece: CrewId | Number
    when: _When


class _Walk(NamedTuple):
    start: AreaId
    end: AreaId


def danger(view: View, draft: Decision, decide: Decider, tolerance: float) -> Danger:
    """`decide` plays everything after the draft, for both sides. The same draft always gives the same figures."""
    waiting = drafts.waiting(view)
    assert waiting
    side = waiting.side

    def play(dice: Dice) -> list[_Death | _Walk]:
        return list(dict.fromkeys(_outcomes(side, _played_on(view, side, draft, decide, dice))))

    chances = sampled(play, tolerance, lambda outcome: isinstance(outcome, _Death))
    deaths = {it: chance for it, chance in chances.items() if isinstance(it, _Death)}
    own = view.crew if side is Side.CREW else view.monsters
    return Danger(
        {piece: min(chance, _MOST_CERTAIN) for piece in own if (chance := deaths.get(_Death(piece, _When.NEXT_TURN)))},
        fsum(chance for it, chance in deaths.items() if isinstance(it.piece, str)),
        fsum(chance for it, chance in deaths.items() if isinstance(it.piece, int)),
        {(it.start, it.end): chance for it, chance in chances.items() if isinstance(it, _Walk)},
    )


def _played_on(view: View, side: Side, draft: Decision, decide: Decider, dice: Dice) -> list[events.Event]:
    """Until `side` begins another turn. The crew's turn is one decision, and the monsters' is several."""
    game, turn_is_over = machine.suppose(view, dice), side is Side.CREW
    machine.play(game, draft)
    while (waiting := drafts.waiting(game)) and not drafts.in_epilogue(game):
        if not game.question:
            if waiting.side is side and turn_is_over:
                break
            turn_is_over |= waiting.side is not side
        machine.play(game, decide(game))
    return game.events


def _outcomes(side: Side, happened: list[events.Event]) -> Iterator[_Death | _Walk]:
    when = _When.NOW
    for event in happened:
        if isinstance(event, events.HalfBegan) and event.side is not side:
            when = _When.NEXT_TURN
        elif isinstance(event, events.CrewDied):
            yield _Death(event.crew, when)
        elif isinstance(event, events.MonsterDied):
            yield _Death(event.monster.number, when)
        elif isinstance(event, events.MonsterMoved) and when is _When.NEXT_TURN:
            yield _Walk(event.path[0], event.path[-1])
