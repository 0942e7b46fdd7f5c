"""The heuristic crew's view of a position, for the rule modules that give orders of their own."""

from collections.abc import Sequence
from functools import cached_property
from math import fsum

from ai.crew import last_resort
from ai.crew.danger import Danger
from ai.crew.planner import Planner
from ai.crew.weights import Weights
from ai.modules import odds_of, tactics_of
from game.decisions import Orders
from game.pieces import AreaId, CrewId, Stage, WeaponId
from game.view import View


class CrewAssessment:
    """An `Assessment`. Most turns never ask for one, so nothing is worked out in advance."""

    def __init__(self, view: View, draft: Orders) -> None:
        self.view, self.odds, self._draft = view, odds_of(view.level), draft

    @cached_property
    def _planner(self) -> Planner:
        return Planner(self.view, self._draft, (), Weights())

    @cached_property
    def _danger(self) -> Danger:
        return Danger(self._planner)

    def monster_worth(self, stage: Stage) -> float:
        return self._planner.attack_values.worth[stage]

    def weapon_worth(self, kind: WeaponId) -> float:
        rated = self._planner.ratings.get(kind)
        return rated.worth if rated else 0.0

    def chance_eaten(self, crew: CrewId, area: AreaId) -> tuple[float, int]:
        return self.odds.to_eat(self.view, crew)[self._danger[area]], self._danger[area]

    def strengths(self) -> tuple[float, float]:
        return fsum([last_resort.strength_of(self._planner, crew) for crew in self.view.crew]), self._planner.menace

    def all_is_lost(self) -> bool:
        return last_resort.all_is_lost(self._planner)


def urgent_orders(view: View, draft: Orders, crew: Sequence[CrewId]) -> tuple[Orders, Sequence[CrewId]]:
    """`draft` with every module's urgent orders, and those of `crew` who still need one."""
    for tactics in tactics_of(view.level):
        urgent = tactics.urgent_orders(CrewAssessment(view, draft), draft, crew)
        if urgent is not draft:
            draft, crew = urgent, [who for who in crew if who not in urgent.orders]
    return draft, crew
