"""A map for any ship: like rooms on a grid, joined by passages that go round the other rooms."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck.geometry import Box, Point, Wall
from levels.deck.grid import Cell, place_on_grid
from levels.deck.plan import Deck, Door, Room, label_and_space, links, plain_hull

_WIDTH, _HEIGHT, _GUTTER = 13.0, 10.0, 4.0
_COLOURS = ("#fdf0d5", "#fbd9df", "#d6ecfa", "#fde3c0", "#e6dcf7")
# Passages that share a gutter or a wall take these tracks in turn, so that each can be followed by eye.
_TRACKS = (0.0, 1.0, -1.0, 0.5, -0.5)


def automatic_deck(ship: Ship, centres: Mapping[AreaId, Point]) -> Deck:
    cells = place_on_grid(ship, centres)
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
