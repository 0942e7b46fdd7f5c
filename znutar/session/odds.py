"""The odds that people see. Whatever a draft leaves to be decided later, the adviser decides."""

from collections.abc import Sequence
from typing import NamedTuple

import ai
from ai.playout import next_decision
from game.chance import Dice
from game.decisions import Answer, Attacks, Decision, Orders
from game.forecast import danger, odds
from game.pieces import CrewId, Side
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.session.loop import ADVISER
from znutar.session.rights import by_crew
from znutar.session.running_game import RunningGame

ROUGH_TOLERANCE = 0.12
_ADVISERS = {side: ai.make(ADVISER, side) for side in Side}
_DICE = Dice.seeded("advice").stream


class SharedDraft(NamedTuple):
    """People's draft, and the crew whom bots will add to it."""

    draft: Decision
    left_to_bots: tuple[CrewId, ...] = ()

    @classmethod
    def of(cls, game: RunningGame, draft: Decision) -> "SharedDraft":
        free = (crew for crew in game.deciding_crew() if crew not in by_crew(draft))
        return cls(draft, tuple(crew for crew in free if not game.seat_of(crew).is_human))


def advised(view: View) -> Decision:
    """The whole of the waiting decision, as the adviser would make it. It is quick."""
    decision = next_decision(view, _ADVISERS, Dice(_DICE))
    assert decision
    return decision


def advised_for(view: View, draft: Decision, crew: Sequence[CrewId]) -> Decision:
    """A draft of the crew's, with the adviser's choice for each of `crew`."""
    return _ADVISERS[Side.CREW].complete(view, draft, crew, Dice(_DICE))


def advised_answer(view: View) -> Answer:
    answer = advised(view)
    assert isinstance(answer, Answer)
    return answer


def plan_odds(view: View, draft: Orders | Attacks, rough: bool = False) -> odds.PlanOdds:
    return odds.odds(view, draft, advised_answer, ROUGH_TOLERANCE if rough else odds.TOLERANCE)


def plan_danger(view: View, shared: SharedDraft, rough: bool = False) -> danger.Danger:
    draft = advised_for(view, *shared) if shared.left_to_bots else shared.draft
    return danger.danger(view, draft, advised, ROUGH_TOLERANCE if rough else danger.TOLERANCE)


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
