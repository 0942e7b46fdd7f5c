"""The odds of each answer to a question in mid-fight, found by playing the rest of the fight."""

from collections.abc import Callable, Sequence
from functools import partial

from game import machine
from game.chance import Dice
from game.decisions import Answer
from game.engine.working_state import WorkingState
from game.forecast.odds import TOLERANCE, Answerer, chances_of
from game.view import View


def answer_odds(
    view: View, tests: Sequence[Callable[[WorkingState], bool]], answer: Answerer, tolerance: float = TOLERANCE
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
        return [place for place, test in enumerate(tests) if test(game)]

    found = {choice: chances_of(partial(play, choice), tolerance) for choice in asked.choices}
    return {choice: [round(its.get(place, 0), 12) for place in range(len(tests))] for choice, its in found.items()}
