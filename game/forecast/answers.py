"""The odds of each answer to a question in mid-fight, found by playing the rest of the fight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from game import machine
from game.chance import Dice
from game.decisions import Answer
from game.engine.events import Event
from game.forecast.odds import TOLERANCE, Answerer, chances_of, fates
from game.pieces import CrewId, Number
from game.view import View


class Aftermath(NamedTuple):
    """One way that the fight may end."""

    view: View
    events: list[Event]
    """Since the answer."""
    fates: list[tuple[CrewId | Number, str | int]]
    """Each piece that something befell, with the field of `PieceOdds` for it."""


def answer_odds(
    view: View, tests: Sequence[Callable[[Aftermath], bool]], answer: Answerer, tolerance: float = TOLERANCE
) -> dict[str, list[float]]:
    """For each choice, the chance that the fight ends in a way that passes each of `tests`.

    Whoever is asked declines any later offer, so that the odds are those of this one price.
    """
    asked = view.question
    assert asked

    def play(choice: str, dice: Dice) -> list[int]:
        game = machine.suppose(view, dice)
        machine.play(game, Answer(choice), only_the_blows=True)
        while game.question:
            machine.play(game, Answer() if game.question.crew == asked.crew else answer(game), only_the_blows=True)
        end = Aftermath(game, game.events, list(fates(view, game)))
        return [place for place, test in enumerate(tests) if test(end)]

    found = {choice: chances_of(partial(play, choice), tolerance) for choice in asked.choices}
    return {choice: [round(its.get(place, 0), 12) for place in range(len(tests))] for choice, its in found.items()}
