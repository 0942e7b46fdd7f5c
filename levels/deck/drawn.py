"""From a level's own drawing to a Deck."""

from functools import lru_cache
from itertools import combinations
from math import dist

from game.model.ship import Ship
from levels.deck.geometry import Box, Polygon, Wall, between, cross, largest_box, overlap, shared_wall, walls
from levels.deck.plan import Deck, Door, DoorKind, Room, label_and_space, links, plain_hull
from levels.deck.table import DeckTable

SHORTEST_WALL = 2
SMALLEST_FLOOR = 3
_HATCH_WIDTH = 3.2
_DOOR_POST = 0.4


@lru_cache(maxsize=512)
def _clear_floor(polygon: Polygon) -> Box:
    return largest_box(polygon) or Box(0, 0, 0, 0)


def misfits(ship: Ship, drawing: DeckTable) -> list[str]:
    """Why a drawing cannot stand for a ship. Empty if it can."""
    shapes = {area: room.polygon for area, room in drawing.rooms.items()}
    faults = [f"{area} is not drawn" for area in ship.areas if area not in shapes]
    faults += [f"{area} is drawn but is no area" for area in shapes if area not in ship.areas]
    if faults:
        return faults
    for area, shape in shapes.items():
        floor = _clear_floor(shape)
        if any(cross(*pair) for pair in combinations(walls(shape), 2)):
            faults.append(f"the walls of {area} cross")
        elif min(floor.width, floor.height) < SMALLEST_FLOOR:
            faults.append(f"{area} is too small for its name and pieces")
    for (start, end), _ in links(ship):
        wall = shared_wall(shapes[start], shapes[end])
        if wall is None or dist(*wall) < SHORTEST_WALL:
            faults.append(f"{start} and {end} are linked but share no wall long enough for a door")
    bounds = {area: Box.around(shape) for area, shape in shapes.items()}
    near = ((a, b) for a, b in combinations(shapes, 2) if bounds[a].overlaps(bounds[b]))
    return faults + [f"{a} and {b} overlap" for a, b in near if overlap(shapes[a], shapes[b])]


def drawn_deck(ship: Ship, drawing: DeckTable) -> Deck:
    """The deck of a drawing that has no misfits."""
    rooms = {}
    for area, about in ship.areas.items():
        table = drawing.rooms[area]
        label, space = label_and_space(about.name, _clear_floor(table.polygon))
        floor = table.floor or ("grating" if about.corridor else "plain")
        rooms[area] = Room(table.polygon, label, space, floor, table.colour, table.props)
    doors = tuple(
        Door((start, end), kind, (_gap(wall, kind),))
        for (start, end), kind in links(ship)
        if (wall := shared_wall(rooms[start].walls, rooms[end].walls))
    )
    hull = drawing.hull or plain_hull(Box.around(point for room in rooms.values() for point in room.walls))
    return Deck(hull, rooms, doors, drawing.fins, tuple(Box(*edges) for edges in drawing.engines), drawing.windows)


def _gap(wall: Wall, kind: DoorKind) -> Wall:
    length = dist(*wall)
    width = length - 2 * _DOOR_POST
    half = (min(width, _HATCH_WIDTH) if kind == "hatch" else width) / length / 2
    return between(*wall, 0.5 - half), between(*wall, 0.5 + half)
