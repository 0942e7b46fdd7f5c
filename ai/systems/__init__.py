"""What the bots know about each rule module: `ai.systems.NAME.TACTICS`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from game import catalogue
from game.decisions import Action, Answer, Orders
from game.model.level import Level
from game.pieces import AreaId, CrewId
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

    def urgent_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """`draft`, with the orders that no other module and no search may change: a run for the boats, say."""
        return draft

    def first_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """`draft`, with orders for those of `crew` who have something better to do than the heuristic knows of."""
        return draft

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """The whole draft, with the orders of `crew` improved: the idle may help, say. It must stay legal."""
        return draft

    def has_last_resort(self, view: View) -> bool:
        """Whether `urgent_orders` decide on the self-destruct, in place of the heuristic."""
        return False

    def leaves_the_fight(self, action: Action) -> bool:
        """Whether it is too grave to try on the off chance."""
        return False

    def decoys(self, view: View) -> Sequence[CrewId]:
        """The crew who draw every attack in their area, and who are a random chit to whatever eats them."""
        return ()

    def exits(self, view: View) -> Sequence[AreaId]:
        """The areas from which the crew could leave the ship."""
        return ()


@lru_cache(maxsize=32)
def tactics_of(level: Level) -> tuple[Tactics, ...]:
    return tuple(companion.TACTICS for companion in catalogue.companions(level, __name__))


def urgent_orders(view: View, draft: Orders, crew: Sequence[CrewId]) -> tuple[Orders, Sequence[CrewId]]:
    """`draft` with every module's urgent orders, and those of `crew` who still need one."""
    for tactics in tactics_of(view.level):
        urgent = tactics.urgent_orders(view, draft, crew)
        if urgent is not draft:
            draft, crew = urgent, [who for who in crew if who not in urgent.orders]
    return draft, crew


def has_last_resort(view: View) -> bool:
    return any(tactics.has_last_resort(view) for tactics in tactics_of(view.level))


def leaves_the_fight(view: View, action: Action | None) -> bool:
    return action is not None and any(tactics.leaves_the_fight(action) for tactics in tactics_of(view.level))


def decoys(view: View) -> list[CrewId]:
    return [crew for tactics in tactics_of(view.level) for crew in tactics.decoys(view)]


def answer(view: View, draft: Answer) -> Answer:
    if draft.choice is None and view.question:
        for tactics in tactics_of(view.level):
            if choice := tactics.answer(view, view.question):
                return Answer(choice)
    return draft
