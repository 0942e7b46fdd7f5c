"""Where the first monsters go: Eggs where the crew cannot get at them, and the biters in front."""

from functools import lru_cache
from math import fsum

from ai.gm.prey import added_meals, expected_meals, prey_in
from ai.gm.weights import Weights
from game.arithmetic import power
from game.decisions import Outbreak
from game.model.level import Level, Placement
from game.pieces import ADULT, BABY, EGG, FRAGMENT, UNPLACED, AreaId, CrewId, Stage
from game.rules import outbreak
from game.view import View


@lru_cache(maxsize=32)
def _crew_threat(level: Level, standing: tuple[tuple[CrewId, AreaId], ...]) -> dict[AreaId, float]:
    """For each area, the crew dice that can be expected there soon. Those two moves away count for little."""
    threat = dict.fromkeys(level.ship.areas, 0.0)
    posts = dict(standing) if standing else level.position.crew
    for crew in level.crew if posts is None else posts:
        stats = level.crew[crew]
        starts = stats.start if posts is None else (posts[crew],)
        for start in starts:
            for area, path in level.ship.open_walks(start, 2 * stats.move).items():
                turns = (len(path) - 1) / max(1, stats.move)
                threat[area] += stats.dice / len(starts) / (1 + power(turns, 3))
    return threat


def place_outbreak(view: View, draft: Outbreak, weights: Weights) -> Outbreak:
    assert view.infestation
    # Crew whom the level fixes are known to it already.
    deployed = view.level.position.crew is None and UNPLACED not in view.crew_by_area()
    standing = tuple((crew, member.area) for crew, member in view.crew.items()) if deployed else ()
    threat, stages = _crew_threat(view.level, standing), outbreak.left_to_place(view, draft)
    areas: list[AreaId] = []
    if not draft.placements:
        free = set(outbreak.open_areas(view))
        groups = [_group(view, origin, free, len(stages), threat, weights) for origin in view.infestation.origins]
        if deployed:
            areas = max(groups, key=Ambush(view, stages, threat, weights).worth)
        else:
            areas = max(groups, key=lambda group: weights.boldness * fsum(threat[area] for area in group) / len(group))
    if len(areas) < len(stages):
        # The rules know how to join up a GM's own placements, and how to crowd a small ship.
        areas = [placement.area for placement in outbreak.completed(view, draft).placements[len(draft.placements) :]]
    rear_to_front = (EGG, FRAGMENT, ADULT, BABY) if weights.babies_in_front else (EGG, FRAGMENT, BABY, ADULT)
    stages.sort(key=rear_to_front.index)
    areas.sort(key=threat.__getitem__)
    return Outbreak((*draft.placements, *map(Placement, stages, areas)))


def _group(
    view: View, origin: AreaId, free: set[AreaId], size: int, threat: dict[AreaId, float], weights: Weights
) -> list[AreaId]:
    """Spread from `origin`, always into the best area that touches the group."""
    ship = view.level.ship
    group: list[AreaId] = []
    frontier = {origin: 0.0}
    while frontier and len(group) < size:
        area = min(frontier, key=frontier.__getitem__)
        del frontier[area]
        group.append(area)
        for onward in ship.neighbours[area]:
            if onward in free and onward not in group:
                remoteness = ship.distance[origin][onward]
                frontier[onward] = weights.compactness * remoteness - weights.boldness * threat[onward]
    return group


class Ambush:
    """What an outbreak is worth to a GM who can see where the crew stand."""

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
