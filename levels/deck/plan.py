"""The finished geometry that a window draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, TypeAlias

from game.model.ship import Link, Ship
from game.pieces import AreaId
from levels.deck.geometry import Box, Point, Polygon, Wall, between, contains, doorstep, turns
from levels.deck.table import Floor

DoorKind: TypeAlias = Literal["hatch", "opening"]

NAME_HEIGHT = 1.65
"""The height of one line of a name."""
_LETTER_WIDTH = 0.74
_CLEAR_OF_WALLS = 0.5


@dataclass(frozen=True)
class Room:
    """An area's place on the deck, be it a room or a corridor. `label` and `space` never overlap."""

    walls: Polygon
    label: Box
    space: Box
    floor: Floor = "plain"
    colour: str | None = None
    props: tuple[str, ...] = ()


@dataclass(frozen=True)
class Door:
    """A link. `gaps` holds its stretch of a shared wall, or else one stretch for each end of its `passage`."""

    link: Link
    kind: DoorKind
    gaps: tuple[Wall, ...]
    passage: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Deck:
    hull: Polygon
    rooms: Mapping[AreaId, Room]
    doors: tuple[Door, ...]
    fins: tuple[Polygon, ...] = ()
    engines: tuple[Box, ...] = ()
    windows: tuple[Point, ...] = ()
    automatic: bool = False

    @cached_property
    def bounds(self) -> Box:
        shapes = (self.hull, *self.fins, *(e.corners for e in self.engines), *(r.walls for r in self.rooms.values()))
        return Box.around(point for shape in shapes for point in shape)

    @cached_property
    def _ways(self) -> dict[Link, tuple[Point, ...]]:
        ways = {}
        for door in self.doors:
            near, far = (self.rooms[area].walls for area in door.link)
            through = door.passage or (between(*door.gaps[0], 0.5),)
            ways[door.link] = doorstep(near, door.gaps[0]), *through, doorstep(far, door.gaps[-1])
        return ways | {(end, start): way[::-1] for (start, end), way in ways.items()}

    def area_at(self, point: Point) -> AreaId | None:
        return next((area for area, room in self.rooms.items() if contains(room.walls, point)), None)

    def walk(self, path: Sequence[AreaId], start: Point, end: Point) -> list[Point]:
        """A line along `path` that keeps to its floors and doors. Between areas with no link it goes straight."""
        points = [start]
        for here, there in pairwise(path):
            way = self._ways.get((here, there)) or (self.rooms[there].space.centre,)
            points += (*turns(self.rooms[here].walls, points[-1], way[0]), *way)
        return [*points, *turns(self.rooms[path[-1]].walls, points[-1], end), end]


def links(ship: Ship) -> list[tuple[Link, DoorKind]]:
    kinds: dict[DoorKind, tuple[Link, ...]] = {"hatch": ship.hatches, "opening": ship.openings}
    return [((start, end), kind) for kind, pairs in kinds.items() for start, end in pairs]


def label_and_space(name: str, floor: Box) -> tuple[Box, Box]:
    """Share a clear stretch of floor between the name, along its top, and the pieces."""
    left, top, right, bottom = floor.grown(-_CLEAR_OF_WALLS)
    lines = 2 if " " in name and len(name) * _LETTER_WIDTH > right - left else 1
    split = top + min(lines * NAME_HEIGHT, (bottom - top) / 2)
    return Box(left, top, right, split), Box(left, split, right, bottom)


def plain_hull(inside: Box) -> Polygon:
    """A hull with a blunt nose, for decks that draw none."""
    left, top, right, bottom = inside.grown(1.5)
    nose, middle = min(6, inside.height / 4), (top + bottom) / 2
    return (
        (left, top), (right - 1, top), (right, top + 1), (right, bottom - 1), (right - 1, bottom), (left, bottom),
        (left - nose, middle + nose), (left - nose, middle - nose),
    )  # fmt: skip
