"""What an outbreak is worth to a GM who can see where the crew stand."""

from math import fsum

from ai.gm.prey import harvest, menu
from ai.gm.weights import Weights
from ai.systems import decoys
from game.pieces import EGG, AreaId, Stage
from game.view import View


class Ambush:
    def __init__(self, view: View, stages: list[Stage], pressure: dict[AreaId, float], weights: Weights) -> None:
        self._view, self._pressure, self._weights = view, pressure, weights
        self._eggs = stages.count(EGG)
        biters = [view.level.stages[stage] for stage in stages if stage is not EGG]
        self._dice = sum(stats.dice for stats in biters) / max(1, len(biters))
        self._move = max((stats.move for stats in biters), default=0)
        drawing = decoys(view)
        self._menus = {
            area: menu(view, [who for who in crew if who in drawing] or crew, weights)
            for area, crew in view.crew_by_area().items()
        }

    def worth(self, group: list[AreaId]) -> float:
        """The first turn's meals and the weapons denied, less the danger to the Eggs, which take the quietest areas."""
        view, weights = self._view, self._weights
        areas = sorted(group, key=self._pressure.__getitem__)
        bites = dict.fromkeys(self._menus, 0.0)
        for lair in areas[self._eggs :]:
            if near := [area for area in view.level.ship.open_walks(lair, self._move) if area in bites]:
                bites[max(near, key=lambda area: self._gain(area, bites[area]))] += self._dice
        meals = fsum(harvest(self._menus[area], round(dice)) for area, dice in bites.items())
        weapons = sum(len(view.floor.get(area, ())) for area in areas)
        danger = fsum(self._pressure[area] for area in areas[: self._eggs])
        return meals + weights.armoury * weapons - weights.nest * danger

    def _gain(self, area: AreaId, dice: float) -> float:
        return harvest(self._menus[area], round(dice + self._dice)) - harvest(self._menus[area], round(dice))
