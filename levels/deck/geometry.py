"""Points, boxes, polygons and the ways across them. x runs to the right and y down."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations, pairwise
from math import dist
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Polygon: TypeAlias = tuple[Point, ...]
Wall: TypeAlias = tuple[Point, Point]

HAIR = 1e-3
_CLEARANCE = 1.8


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Polygon:
        return (self.left, self.top), (self.right, self.top), (self.right, self.bottom), (self.left, self.bottom)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def walls(polygon: Polygon) -> Iterator[Wall]:
    return (wall for wall in pairwise((*polygon, polygon[0])) if dist(*wall) > HAIR)


def contains(polygon: Polygon, point: Point) -> bool:
    x, y = point
    inside = False
    for (ax, ay), (bx, by) in pairwise((*polygon, polygon[0])):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def _along_and_off(wall: Wall, point: Point) -> tuple[float, float]:
    (ax, ay), (bx, by) = wall
    length = dist(*wall)
    ux, uy, px, py = (bx - ax) / length, (by - ay) / length, point[0] - ax, point[1] - ay
    return px * ux + py * uy, py * ux - px * uy


def shared_wall(first: Polygon, second: Polygon) -> Wall | None:
    """The longest straight stretch of wall that two polygons have in common."""
    shared: list[Wall] = []
    for wall in walls(first):
        length = dist(*wall)
        for other in walls(second):
            (start, start_off), (end, end_off) = (_along_and_off(wall, point) for point in other)
            low, high = max(0, min(start, end)), min(length, max(start, end))
            if abs(start_off) < HAIR and abs(end_off) < HAIR and high - low > HAIR:
                shared.append((between(*wall, low / length), between(*wall, high / length)))
    return max(shared, key=lambda wall: dist(*wall), default=None)


def _straddles(wall: Wall, other: Wall) -> bool:
    low, high = sorted(_along_and_off(wall, point)[1] for point in other)
    return low < -HAIR and high > HAIR


def cross(wall: Wall, other: Wall) -> bool:
    """Whether two walls pass through each other. Touching is not crossing."""
    return _straddles(wall, other) and _straddles(other, wall)


def _just_inside(polygon: Polygon) -> Iterator[Point]:
    for start, end in walls(polygon):
        step = 10 * HAIR / dist(start, end)
        dx, dy = (end[1] - start[1]) * step, (start[0] - end[0]) * step
        for share in (0.02, 0.5, 0.98):
            x, y = between(start, end, share)
            yield from (point for point in ((x + dx, y + dy), (x - dx, y - dy)) if contains(polygon, point))


def overlap(first: Polygon, second: Polygon) -> bool:
    """Whether two polygons have floor in common. Sharing a wall is not overlapping."""
    return Box.around(first).overlaps(Box.around(second)) and (
        any(cross(wall, other) for wall in walls(first) for other in walls(second))
        or any(contains(second, point) for point in _just_inside(first))
        or any(contains(first, point) for point in _just_inside(second))
    )


def largest_box(polygon: Polygon) -> Box | None:
    """The largest upright box inside a polygon, sought on a grid that runs through its corners."""
    bounds = Box.around(polygon)
    cuts = 12 if any(a[0] != b[0] and a[1] != b[1] for a, b in walls(polygon)) else 1
    steps = [between(bounds[:2], bounds[2:], cut / cuts) for cut in range(cuts)]
    xs, ys = (sorted({point[axis] for point in (*polygon, *steps)}) for axis in (0, 1))
    cells = [[Box(left, top, right, bottom) for left, right in pairwise(xs)] for top, bottom in pairwise(ys)]
    floor = [[all(contains(polygon, point) for point in cell.grown(-HAIR).corners) for cell in row] for row in cells]
    boxes = []
    for left, right in combinations(range(len(xs)), 2):
        top = 0
        for row, inside in enumerate(floor):
            if all(inside[left:right]):
                boxes.append(Box(xs[left], ys[top], xs[right], ys[row + 1]))
            else:
                top = row + 1
    return max(boxes, key=lambda box: box.width * box.height, default=None)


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
