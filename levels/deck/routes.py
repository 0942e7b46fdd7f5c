"""Lines that cross a room without going through its walls."""

from functools import lru_cache
from heapq import heappop, heappush
from math import dist

from levels.deck.geometry import Point, Polygon, Wall, between, contains, cross, walls

_CLEARANCE = 1.8


def doorstep(room: Polygon, gap: Wall) -> Point:
    """A step into the room from the middle of a gap in its wall, so that a walk meets the door squarely."""
    (ax, ay), (bx, by) = gap
    x, y = between(*gap, 0.5)
    length = dist(*gap)
    steps = (step / length for step in (_CLEARANCE, -_CLEARANCE, _CLEARANCE / 4, -_CLEARANCE / 4))
    points = ((x + (by - ay) * step, y + (ax - bx) * step) for step in steps)
    return next((point for point in points if contains(room, point)), (x, y))


def turns(room: Polygon, start: Point, end: Point) -> tuple[Point, ...]:
    """Where the shortest walk from `start` to `end` turns to get round the room's corners. Mostly nowhere."""
    bends = _bends(room)
    if not bends:
        return ()
    queue: list[tuple[float, tuple[Point, ...]]] = [(0, (start,))]
    seen = set()
    while queue:
        length, line = heappop(queue)
        here = line[-1]
        if here == end:
            return line[1:-1]
        if here not in seen:
            seen.add(here)
            for onward in (end, *bends):
                if onward not in seen and _clear(room, here, onward):
                    heappush(queue, (length + dist(here, onward), (*line, onward)))
    return ()


def _clear(room: Polygon, start: Point, end: Point) -> bool:
    return contains(room, between(start, end, 0.5)) and not any(cross(wall, (start, end)) for wall in walls(room))


@lru_cache(maxsize=512)
def _bends(room: Polygon) -> tuple[Point, ...]:
    """A point just off each corner that juts into the room."""
    sides = list(walls(room))
    bends = []
    for (before, corner), (_, after) in zip(sides, (*sides[1:], sides[0]), strict=True):
        back, on = (between(corner, other, 1 / dist(corner, other)) for other in (before, after))
        crook = between(back, on, 0.5)
        if dist(corner, crook) > 0.05:
            bend = between(corner, crook, -_CLEARANCE / dist(corner, crook))
            if contains(room, bend):
                bends.append(bend)
    return tuple(bends)
