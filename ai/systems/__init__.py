"""What the bots know about each rule module: `ai.systems.NAME.TACTICS`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from game import catalogue
from game.decisions import Answer, Orders
from game.level import Level
from game.pieces import CrewId
from game.ship import AreaId
from game.view import Question, View

if TYPE_CHECKING:
    from ai.odds import Odds


class Tactics:
    """Each method's default leaves the heuristic as it is."""

    def odds(self, view: View) -> "Odds | None":
        """The chances of a fight, if the module rolls them its own way. It is asked often, so cache the result."""
        return None

    def answer(self, view: View, question: Question) -> str | None:
        """None leaves the question to another module, or to its default."""
        return None

    def supposing(self, view: View) -> View:
        """The position that the heuristic crew should plan on: one that takes a hint for a fact, say."""
        return view

    def first_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """`draft`, with orders for those of `crew` who have something better to do than the heuristic knows of."""
        return draft

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """The whole draft, with the orders of `crew` improved: the idle may help, say. It must stay legal."""
        return draft

    def exits(self, view: View) -> Sequence[AreaId]:
        """The areas from which the crew could leave the ship."""
        return ()


@lru_cache(maxsize=32)
def tactics_of(level: Level) -> tuple[Tactics, ...]:
    return tuple(companion.TACTICS for companion in catalogue.companions(level, __name__))


def answer(view: View, draft: Answer) -> Answer:
    if draft.choice is None and view.question:
        for tactics in tactics_of(view.level):
            if choice := tactics.answer(view, view.question):
                return Answer(choice)
    return draft
