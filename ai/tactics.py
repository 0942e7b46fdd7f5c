"""How a rule module, or an objective, teaches the bots. `ai.modules` lists each module's tactics."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from ai.odds import Odds
from game.decisions import Action, Orders
from game.pieces import AreaId, CrewId, Stage, WeaponId
from game.view import Question, View


class Assessment(Protocol):
    """What the heuristic crew make of a position. Every worth is in Babies."""

    view: View
    odds: Odds

    def monster_worth(self, stage: Stage) -> float: ...

    def weapon_worth(self, kind: WeaponId) -> float:
        """0 for a weapon that is known to do no good."""

    def chance_eaten(self, crew: CrewId, area: AreaId) -> tuple[float, int]:
        """The chance that he is eaten if he ends this turn in `area`, and the dice that he would face."""

    def strengths(self) -> tuple[float, float]:
        """The crew's, and the monsters'."""

    def all_is_lost(self) -> bool: ...


class Tactics:
    """Each default leaves the heuristic as it is."""

    odds: type[Odds] | None = None
    """The chances of a fight, if the module rolls them its own way."""

    def answer(self, view: View, question: Question) -> str | None:
        """None leaves the question to another module, or to its default."""
        return None

    def supposing(self, view: View) -> View:
        """The position that the heuristic crew should plan on: one that takes a hint for a fact, say."""
        return view

    def urgent_orders(self, position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """`draft`, with the orders that no other module and no search may change: a run for the boats, say."""
        return draft

    def first_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """`draft`, with orders for those of `crew` who have something better to do than the heuristic knows of."""
        return draft

    def confines(self, position: Assessment, crew: Sequence[CrewId]) -> Mapping[CrewId, Collection[AreaId]]:
        """For any of `crew`, the only areas in his reach where he may end his move. He still fights from there."""
        return {}

    def haste(self, view: View) -> float:
        """From 0 to 1, how far the crew should give up their caution to finish sooner."""
        return 0.0

    def bounties(self, view: View) -> Mapping[CrewId, float]:
        """What more the GM gains by eating some of the crew."""
        return {}

    def lures(self, view: View) -> Mapping[AreaId, float]:
        """What more a monster gains by ending its move in some areas."""
        return {}

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """The whole draft, with the orders of `crew` improved: the idle may help, say. It must stay legal."""
        return draft

    def features(self, view: View) -> Mapping[str, float]:
        """What else the value of a position depends on. The network uses them once it has been trained again."""
        return {}

    def has_last_resort(self, view: View) -> bool:
        """Whether `urgent_orders` decide on the self-destruct, in place of the heuristic."""
        return False

    def leaves_the_fight(self, action: Action) -> bool:
        """Whether it takes him out of the fight, so that no bot may try it at random."""
        return False

    def decoys(self, view: View) -> Sequence[CrewId]:
        """The crew who draw every attack in their area, and who are a random chit to whatever eats them."""
        return ()

    def exits(self, view: View) -> Sequence[AreaId]:
        """The areas from which the crew could leave the ship."""
        return ()
