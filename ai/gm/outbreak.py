"""Where the first monsters go: Eggs where the crew cannot get at them, and the biters in front."""

from functools import lru_cache
from math import fsum

from ai.gm.ambush import Ambush
from ai.gm.weights import Weights
from game.arithmetic import power
from game.decisions import Outbreak
from game.model.level import Level, Placement
from game.pieces import ADULT, BABY, EGG, FRAGMENT, UNPLACED, AreaId, CrewId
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


def _start_areas(level: Level) -> list[AreaId]:
    fixed = level.position.crew
    return [area for stats in level.crew.values() for area in stats.start] if fixed is None else list(fixed.values())


def place_outbreak(view: View, draft: Outbreak, weights: Weights) -> Outbreak:
    assert view.infestation
    # Crew whom the level fixes are known to it already.
    deployed = view.level.position.crew is None and UNPLACED not in view.crew_by_area()
    standing = tuple((crew, member.area) for crew, member in view.crew.items()) if deployed else ()
    threat, stages = _crew_threat(view.level, standing), outbreak.left_to_place(view, draft)
    areas: list[AreaId] = []
    if not draft.placements:
        free = set(outbreak.open_areas(view))
        appeal = {area: _appeal(view, area, threat[area], weights) for area in free}
        groups = [_group(view, origin, free, len(stages), appeal, weights) for origin in view.infestation.origins]
        if deployed:
            areas = max(groups, key=Ambush(view, stages, threat, weights).worth)
        else:
            areas = max(groups, key=lambda group: fsum(appeal[area] for area in group) / len(group))
    if len(areas) < len(stages):
        # The rules know how to join up a GM's own placements, and how to crowd a small ship.
        areas = [placement.area for placement in outbreak.completed(view, draft).placements[len(draft.placements) :]]
    rear_to_front = (EGG, FRAGMENT, ADULT, BABY) if weights.babies_in_front else (EGG, FRAGMENT, BABY, ADULT)
    stages.sort(key=rear_to_front.index)
    starts = (area for _, area in standing) if deployed else _start_areas(view.level)
    depth = view.level.ship.distance_to_nearest(starts)
    areas.sort(key=lambda area: threat[area] - weights.hideout * depth.get(area, 0))
    return Outbreak((*draft.placements, *map(Placement, stages, areas)))


def _appeal(view: View, area: AreaId, threat: float, weights: Weights) -> float:
    weapons, links = len(view.floor.get(area, ())), len(view.level.ship.neighbours[area])
    return weights.boldness * threat + weights.denial * weapons - weights.dead_ends * links


def _group(
    view: View, origin: AreaId, free: set[AreaId], size: int, appeal: dict[AreaId, float], weights: Weights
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
                frontier[onward] = weights.compactness * remoteness - appeal[onward]
    return group
