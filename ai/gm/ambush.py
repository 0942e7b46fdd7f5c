"""What an outbreak is worth to a GM who can see where the crew stand."""

from math import fsum

from ai.gm.prey import added_meals, expected_meals, prey_in
from ai.gm.weights import Weights
from game.pieces import EGG, AreaId, Stage
from game.view import View


class Ambush:
    def __init__(self, view: View, stages: list[Stage], threat: dict[AreaId, float], weights: Weights) -> None:
        self._view, self._crew_threat, self._weights = view, threat, weights
        self._eggs = stages.count(EGG)
        biters = [view.level.stages[stage] for stage in stages if stage is not EGG]
        self._dice = sum(stats.dice for stats in biters) / max(1, len(biters))
        self._move = max((stats.move for stats in biters), default=0)
        self._prey = {area: prey_in(view, crew, weights) for area, crew in view.crew_by_area().items()}

    def worth(self, group: list[AreaId]) -> float:
        """Crew eaten in the first turn and weapons under monsters, less the danger to Eggs put in the safest areas."""
        view, weights = self._view, self._weights
        areas = sorted(group, key=self._crew_threat.__getitem__)
        bites = dict.fromkeys(self._prey, 0.0)
        for infested in areas[self._eggs :]:
            if near := [area for area in view.level.ship.open_walks(infested, self._move) if area in bites]:
                best = max(near, key=lambda area: added_meals(self._prey[area], bites[area], self._dice))
                bites[best] += self._dice
        meals = fsum(expected_meals(self._prey[area], round(dice)) for area, dice in bites.items())
        weapons = sum(len(view.floor.get(area, ())) for area in areas)
        danger = fsum(self._crew_threat[area] for area in areas[: self._eggs])
        return meals + weights.armoury * weapons - weights.nest * danger
