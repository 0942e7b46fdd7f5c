"""The odds that people see."""

import ai
from game.chance import Dice
from game.decisions import Answer, Attacks, Orders
from game.forecast import odds
from game.pieces import Side
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.session.loop import ADVISER

_ROUGH_TOLERANCE = 0.12
_ANSWERER = ai.make(ADVISER, Side.CREW)


def advised_answer(view: View) -> Answer:
    answer = _ANSWERER.complete(view, Answer(), (), Dice.seeded("answer"))
    assert isinstance(answer, Answer)
    return answer


def plan_odds(view: View, draft: Orders | Attacks, rough: bool = False) -> odds.PlanOdds:
    return odds.odds(view, draft, advised_answer, _ROUGH_TOLERANCE if rough else odds.TOLERANCE)


def assumption(view: View) -> str:
    """What the odds take for granted, if anything."""
    players = {view.owners[crew] for crew in view.crew}
    asked = [
        topic
        for topic in rulebook_of(view.level).topics
        if not all(view.standing_answer(topic, one) for one in players)
    ]
    return " ".join(
        f"Under `{topic}: ask`, the odds assume that each question is answered as the AI would." for topic in asked
    )
