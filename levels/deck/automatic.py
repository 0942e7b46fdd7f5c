"""A map for any ship: like rooms on a grid, joined by passages that go round the other rooms. No randomness."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise, product
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck.geometry import Box, Point, Wall
from levels.deck.plan import Deck, Door, Room, label_and_space, links, plain_hull

Cell: TypeAlias = tuple[int, int]
_Array: TypeAlias = NDArray[np.float64]
_WIDTH, _HEIGHT, _GUTTER = 13.0, 10.0, 4.0
_COLOURS = ("#fdf0d5", "#fbd9df", "#d6ecfa", "#fde3c0", "#e6dcf7")
# Passages that share a gutter or a wall take these tracks in turn, so that each can be followed by eye.
_TRACKS = (0.0, 1.0, -1.0, 0.5, -0.5)


def place_on_grid(ship: Ship, centres: Mapping[AreaId, Point], bow: AreaId | None) -> dict[AreaId, Cell]:
    """Give each area a cell of its own, with linked areas close together and `bow` in the first column."""
    areas = list(ship.areas)
    given = {area: centres[area] for area in areas if area in centres}
    by_centres = len(set(given.values())) > len(areas) / 2
    points = _near_centres(ship, given) if by_centres else _by_distance(ship, bow)
    if bow and by_centres:
        points = _turned(points, areas.index(bow))

    columns = ceil(sqrt(len(areas) * 1.35))
    rows = ceil(len(areas) * 1.1 / columns) if len(areas) > 3 else 1
    columns = max(columns, ceil(len(areas) / rows))
    spread = np.ptp(points, axis=0)
    wishes = (points - points.min(axis=0)) / np.where(spread > 1e-6, spread, 1) * (columns - 1, rows - 1)
    cells: dict[AreaId, Cell] = {}
    _deal([(area, (float(x), float(y))) for area, (x, y) in zip(areas, wishes.round(4), strict=True)],
          list(product(range(columns), range(rows))), cells)  # fmt: skip
    if bow:
        front = 0, cells[bow][1] if by_centres else rows // 2
        cells |= {area: cells[bow] for area, cell in cells.items() if cell == front} | {bow: front}
    homes = dict(cells) if by_centres else {}
    _shorten_links(ship, cells, homes, columns, rows, bow)
    return cells


def _turned(points: _Array, bow: int) -> _Array:
    """The quarter turn that brings the point `bow` furthest to the left."""
    x, y = points.T
    turns = (x, y), (-x, -y), (y, -x), (-y, x)
    return np.column_stack(min(turns, key=lambda turn: (turn[0][bow] - turn[0].mean()) / max(np.ptp(turn[0]), 1e-6)))


def _near_centres(ship: Ship, given: Mapping[AreaId, Point]) -> _Array:
    """An area with no centre goes with the nearest that has one."""
    points = []
    for area in ship.areas:
        distance = ship.distance[area]
        points.append(given.get(area) or given[min(given, key=lambda other: distance.get(other, len(ship.areas)))])
    return np.array(points, dtype=float)


def _by_distance(ship: Ship, front: AreaId | None) -> _Array:
    """Points whose distances follow those in links (stress majorisation), started from far-apart landmarks."""
    count = len(ship.areas)
    links = np.array([[ship.distance[a].get(b, sqrt(count)) for b in ship.areas] for a in ship.areas], dtype=float)
    bow = list(ship.areas).index(front) if front else int(links[0].argmax())
    stern = int(links[bow].argmax())
    port = int(np.minimum(links[bow], links[stern]).argmax())
    # Complex numbers keep the sums short. The small spiral parts areas that the landmarks cannot tell apart.
    points = (links[bow] - links[stern]) / 2 + 1j * links[port] + 0.1 * np.exp(2.4j * np.arange(count))
    weights = np.where(links > 0, 1 / np.maximum(links, 1) ** 2, 0)
    for _ in range(min(100, 8000 // count)):
        apart = points[:, None] - points
        wished = points + links * apart / np.maximum(np.abs(apart), 1e-9)
        points = (points + (weights * wished).sum(axis=1) / np.maximum(weights.sum(axis=1), 1e-9)) / 2
    return np.column_stack((points.real, points.imag))


def _deal(wishes: list[tuple[AreaId, Point]], free: list[Cell], cells: dict[AreaId, Cell]) -> None:
    """Halve the cells again and again, giving each half the areas that wish for it, as far as they fit."""
    if not wishes:
        return
    if len(free) == 1:
        cells[wishes[0][0]] = free[0]
        return
    axis = max((0, 1), key=lambda axis: len({cell[axis] for cell in free}))
    cut = (min(cell[axis] for cell in free) + max(cell[axis] for cell in free)) // 2 + 0.5
    low, high = [cell for cell in free if cell[axis] < cut], [cell for cell in free if cell[axis] > cut]
    wishes = sorted(wishes, key=lambda wish: wish[1][axis])
    split = min(len(low), max(len(wishes) - len(high), sum(point[axis] < cut for _, point in wishes)))
    _deal(wishes[:split], low, cells)
    _deal(wishes[split:], high, cells)


def _shorten_links(
    ship: Ship, cells: dict[AreaId, Cell], homes: Mapping[AreaId, Cell], columns: int, rows: int, bow: AreaId | None
) -> None:
    """Swap nearby cells while that shortens the passages by more than it takes areas from their homes."""

    def cost(area: AreaId | None) -> float:
        if area is None:
            return 0
        x, y = cells[area]
        home = homes.get(area, (x, y))
        lengths = (abs(x - cells[other][0]) + abs(y - cells[other][1]) for other in ship.neighbours[area])
        return sum(length + (length > 1) for length in lengths) + (abs(x - home[0]) + abs(y - home[1])) / 2

    holder: dict[Cell, AreaId | None] = {cell: area for area, cell in cells.items()}

    def swap(first: Cell, second: Cell) -> None:
        holder[first], holder[second] = holder.get(second), holder.get(first)
        cells.update((area, cell) for cell in (first, second) if (area := holder[cell]) is not None)

    # Big or tangled ships get fewer rounds, so that any map is ready in about a second.
    for _ in range(min(8, 3000 // (1 + len(ship.hatches) + len(ship.openings)))):
        for area, (dx, dy) in product(ship.areas, product(range(-2, 3), repeat=2)):
            here = cells[area]
            there = here[0] + dx, here[1] + dy
            if there != here and 0 <= there[0] < columns and 0 <= there[1] < rows:
                other = holder.get(there)
                if bow and bow in (area, other):
                    continue
                before = cost(area) + cost(other)
                swap(here, there)
                if cost(area) + cost(other) >= before:
                    swap(here, there)


def automatic_deck(ship: Ship, centres: Mapping[AreaId, Point], bow: AreaId | None) -> Deck:
    cells = place_on_grid(ship, centres, bow)
    rooms = {}
    for area, about in ship.areas.items():
        box = _box(cells[area])
        label, space = label_and_space(about.name, box)
        colour = None if about.corridor else _COLOURS[(cells[area][0] + 2 * cells[area][1]) % len(_COLOURS)]
        rooms[area] = Room(box.corners, label, space, "grating" if about.corridor else "tiles", colour)

    router = _Router()
    doors = []
    for (start, end), kind in links(ship):
        passage = router.passage(cells[start], cells[end])
        doors.append(Door((start, end), kind, (_gap(*passage[:2]), _gap(passage[-1], passage[-2])), passage))

    points = [point for room in rooms.values() for point in room.walls] + [p for door in doors for p in door.passage]
    inside = Box.around(points).grown(0.5)
    count = max(1, round(inside.height / 20))
    middles = (inside.top + inside.height * (place + 0.5) / count for place in range(count))
    engines = tuple(Box(inside.right, middle - 4, inside.right + 7.5, middle + 4) for middle in middles)
    return Deck(plain_hull(inside), rooms, tuple(doors), engines=engines, automatic=True)


def _box(cell: Cell) -> Box:
    left, top = cell[0] * (_WIDTH + _GUTTER), cell[1] * (_HEIGHT + _GUTTER)
    return Box(left, top, left + _WIDTH, top + _HEIGHT)


def _gap(door: Point, onward: Point) -> Wall:
    x, y = door
    return ((x, y - 1), (x, y + 1)) if onward[1] == y else ((x - 1, y), (x + 1, y))


class _Router:
    def __init__(self) -> None:
        self._used: Counter[tuple[object, ...]] = Counter()

    def _track(self, stretches: list[tuple[object, ...]]) -> float:
        """The least used track along some stretches of gutter or wall."""
        track = min(_TRACKS, key=lambda track: sum(self._used[*stretch, track] for stretch in stretches))
        self._used.update((*stretch, track) for stretch in stretches)
        return track

    def passage(self, start: Cell, end: Cell) -> tuple[Point, ...]:
        a, b = _box(start), _box(end)
        across, down = end[0] - start[0], end[1] - start[1]
        dx, dy = (1 if across >= 0 else -1), (1 if down >= 0 else -1)
        (ax, ay), (bx, by) = a.centre, b.centre
        if (abs(across), down) == (1, 0):
            return (ax + dx * _WIDTH / 2, ay), (bx - dx * _WIDTH / 2, by)
        if (across, abs(down)) == (0, 1):
            return (ax, ay + dy * _HEIGHT / 2), (bx, by - dy * _HEIGHT / 2)

        # Out through the floor or ceiling, along that gutter, down the gutter beside the goal, and in at its side.
        row, column = start[1] + min(dy, 0), end[0] - max(dx, 0)
        columns, rows = sorted((start[0], end[0])), sorted((start[1], end[1]))
        out_x = ax + dx * (3.9 + 1.4 * self._track([("out", start, dx, dy)]))
        in_y = by - (dy if down else -1) * (3.1 + 0.7 * self._track([("in", end, dx, dy)]))
        along = self._track([("row", row, x) for x in range(columns[0], columns[1] + 1)])
        beside = self._track([("column", column, y) for y in range(rows[0], rows[1] + 1)])
        gutter_y = ay + dy * (_HEIGHT + _GUTTER) / 2 + 1.1 * along
        gutter_x = bx - dx * (_WIDTH + _GUTTER) / 2 + 1.1 * beside
        first = (out_x, ay + dy * _HEIGHT / 2)
        rest = (out_x, gutter_y), (gutter_x, gutter_y), (gutter_x, in_y), (bx - dx * _WIDTH / 2, in_y)
        return first, *(point for before, point in pairwise((first, *rest)) if point != before)
