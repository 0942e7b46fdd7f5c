"""The ship as a graph (rule 1), with the tables that never change."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from game.pieces import AreaId

Link: TypeAlias = tuple[AreaId, AreaId]
Path: TypeAlias = tuple[AreaId, ...]


class Area(Struct, frozen=True):
    name: str
    corridor: bool = False


def linked(areas: Iterable[AreaId], links: Iterable[Link]) -> dict[AreaId, set[AreaId]]:
    """The areas that are one link from each."""
    found: dict[AreaId, set[AreaId]] = {area: set() for area in areas}
    for one, other in links:
        found.setdefault(one, set()).add(other)
        found.setdefault(other, set()).add(one)
    return found


def distances(neighbours: Mapping[AreaId, Iterable[AreaId]], goals: Iterable[AreaId]) -> dict[AreaId, int]:
    """The links to the nearest of `goals`, from each area that is connected to one, nearest first."""
    queue = list(goals)
    distance = dict.fromkeys(queue, 0)
    for area in queue:
        further = distance[area] + 1
        for onward in neighbours[area]:
            if onward not in distance:
                distance[onward] = further
                queue.append(onward)
    return distance


class Ship:
    """Areas and links. Every table lists areas in the level's order, so that no hash seed can change a game."""

    def __init__(
        self,
        areas: Mapping[AreaId, Area],
        hatches: Sequence[Link],
        openings: Sequence[Link] = (),
        lanes: Sequence[Sequence[AreaId]] = (),
        bridges: Sequence[AreaId] = (),
    ) -> None:
        self.areas = dict(areas)
        self.hatches = tuple(hatches)
        self.openings = tuple(openings)
        self.bridges = tuple(bridges)
        self._rank = {area: rank for rank, area in enumerate(areas)}

        self.neighbours = self._linked((*hatches, *openings))
        by_hatch, by_opening = self._linked(hatches), self._linked(openings)
        self.adjacent = {area: self.in_order({area, *self.neighbours[area]}) for area in areas}
        self.distance = {area: distances(self.neighbours, [area]) for area in areas}
        self.section = {area: self.in_order(distances(by_opening, [area])) for area in areas}
        self.sight = {area: self._sight(area, {area, *by_hatch[area]}, lanes) for area in areas}
        self._open_walks: dict[tuple[AreaId, int], Mapping[AreaId, Path]] = {}

    def _linked(self, links: Iterable[Link]) -> dict[AreaId, tuple[AreaId, ...]]:
        return {area: self.in_order(others) for area, others in linked(self.areas, links).items()}

    def _sight(self, area: AreaId, viewpoints: set[AreaId], lanes: Sequence[Sequence[AreaId]]) -> tuple[AreaId, ...]:
        down_lanes = (seen for lane in lanes if not viewpoints.isdisjoint(lane) for seen in lane)
        return self.in_order({*self.adjacent[area], *down_lanes})

    def in_order(self, areas: Iterable[AreaId]) -> tuple[AreaId, ...]:
        return tuple(sorted(areas, key=self._rank.__getitem__))

    def name(self, area: AreaId) -> str:
        return self.areas[area].name

    def walks(self, start: AreaId, steps: int, stops: Iterable[AreaId] = ()) -> Mapping[AreaId, Path]:
        """A shortest path to each area within `steps`, nearest first. A walk ends on entering one of `stops`."""
        in_the_way = self.open_walks(start, steps - 1).keys() & stops
        in_the_way.discard(start)
        return _walks(self, start, steps, frozenset(in_the_way)) if in_the_way else self.open_walks(start, steps)

    def open_walks(self, start: AreaId, steps: int) -> Mapping[AreaId, Path]:
        """`walks` with nothing in the way, which is worked out only once."""
        paths = self._open_walks.get((start, steps))
        if paths is None:
            paths = self._open_walks[start, steps] = _walks(self, start, steps, frozenset())
        return paths

    def path(self, start: AreaId, goal: AreaId, steps: int, stops: Set[AreaId]) -> Path | None:
        """A shortest walk to `goal`, if there is one."""
        path = self.open_walks(start, steps).get(goal)
        if path is None or stops.isdisjoint(path[1:-1]):
            return path
        return self.walks(start, steps, stops).get(goal)

    def distance_to_nearest(self, goals: Iterable[AreaId]) -> Mapping[AreaId, int]:
        """For each area, the links between it and the nearest of `goals`."""
        return _distance_to_nearest(self, frozenset(goals))


@lru_cache(maxsize=1024)
def _walks(ship: Ship, start: AreaId, steps: int, stops: frozenset[AreaId]) -> dict[AreaId, Path]:
    paths: dict[AreaId, Path] = {start: (start,)}
    edge = [start]
    while edge and steps > 0:
        steps -= 1
        reached = []
        for area in edge:
            for onward in ship.neighbours[area]:
                if onward not in paths:
                    paths[onward] = (*paths[area], onward)
                    if onward not in stops:
                        reached.append(onward)
        edge = reached
    return paths


@lru_cache(maxsize=256)  # A monsters' turn asks the same question several times, and games begin and end alike.
def _distance_to_nearest(ship: Ship, goals: frozenset[AreaId]) -> dict[AreaId, int]:
    return distances(ship.neighbours, ship.in_order(goals))
