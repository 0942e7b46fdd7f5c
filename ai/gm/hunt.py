"""What a monster gains by ending its move in an area."""

from ai.gm.crew_threat import weapon_threat
from ai.gm.prey import Prey, expected_meals, prey_in
from ai.gm.weights import Weights
from ai.modules import tactics_of
from game.pieces import AreaId, Stage
from game.rules.monster_moves import MonsterRoutes
from game.view import View


class Hunt:
    """The dice that end in each area, and what more would be worth there."""

    def __init__(self, view: View, routes: MonsterRoutes, weights: Weights) -> None:
        self._view, self._weights, self._to_crew = view, weights, routes.to_crew
        self._crew_in = view.crew_by_area()
        self._prey: dict[AreaId, list[Prey]] = {}
        self._exposure: dict[AreaId, int] = {}
        self._lures = [lures for tactics in tactics_of(view.level) if (lures := tactics.lures(view))]
        self.massed: dict[AreaId, int] = {}

    def appeal(self, area: AreaId, stage: Stage, dice: int) -> float:
        view, weights, there = self._view, self._weights, self.massed.get(area, 0)
        score = -weights.closing * self._to_crew.get(area, 0) - weights.exposure * self._exposed(area)
        if area in self._crew_in:
            score += self._meal(area, there + dice) - self._meal(area, there)
        # Past a few monsters, a bigger crowd only makes a better target.
        score += weights.massing * min(there, 2 * dice)
        for lures in self._lures:
            score += lures.get(area, 0.0)
        for fence in view.fences:
            if fence.area == area:
                score -= weights.fence * dice * weapon_threat(view, fence.weapon.kind, stage)
        return score

    def _meal(self, area: AreaId, dice: int) -> float:
        if area not in self._prey:
            self._prey[area] = prey_in(self._view, self._crew_in[area], self._weights)
        return expected_meals(self._prey[area], dice)

    def _exposed(self, area: AreaId) -> int:
        if area not in self._exposure:
            level, crew_in = self._view.level, self._crew_in
            near = [near for near in level.ship.open_walks(area, 2) if near in crew_in]
            self._exposure[area] = sum([level.crew[crew].dice for spot in near for crew in crew_in[spot]])
        return self._exposure[area]
