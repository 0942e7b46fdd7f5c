"""Paints a room's floor and its props."""

from itertools import product
from math import ceil, floor

import pygame

import assets
from levels.deck import Box, Floor, Room
from znutar.window.board.pen import Pen
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour

CORRIDOR: Colour = (33, 36, 60)
_ROOM: Colour = (53, 51, 70)
_MOST_TINT = 11
_PROP_SIZE = 6.5
_DETAILED_FROM = 4
_PITCH: dict[Floor, tuple[float, float]] = {
    "tiles": (2, 2),
    "checks": (1.5, 1.5),
    "planks": (5, 1.2),
    "carpet": (1.4, 1.4),
    "plates": (4, 4),
    "grating": (1, 1),
}


def floor_colour(room: Room, corridor: bool) -> Colour:
    """A dark floor with the hue of the level's colour. However bright that is, pieces and names stand out on it."""
    ground = CORRIDOR if corridor else _ROOM
    if not room.colour:
        return ground
    wanted = pygame.Color(room.colour)[:3]
    grey = sum(wanted) / 3
    strength = min(0.4, _MOST_TINT / max(1, *(abs(part - grey) for part in wanted)))
    red, green, blue = (round(base + (part - grey) * strength) for base, part in zip(ground, wanted, strict=True))
    return red, green, blue


def paint_floor(pen: Pen, room: Room, colour: Colour) -> None:
    pen.fill(colour, room.walls)
    if pen.scale >= _DETAILED_FROM:
        _pattern(pen, room, theme.mix(colour, theme.TEXT_DIM, 0.045))


def _pattern(pen: Pen, room: Room, shade: Colour) -> None:
    seen = pen.rect(Box.around(room.walls)).clip(pen.surface.get_rect())
    if room.floor == "plain" or not seen:
        return
    # Shade through a stencil of the room, so that the pattern stops at slanted walls too.
    origin = pen.origin[0] - seen.left, pen.origin[1] - seen.top
    marks, stencil = (Pen(pygame.Surface(seen.size, pygame.SRCALPHA), pen.scale, origin) for _ in range(2))
    across, down = _PITCH[room.floor]
    columns = range(floor(-origin[0] / pen.scale / across) - 1, ceil((seen.width - origin[0]) / pen.scale / across) + 1)
    rows = range(floor(-origin[1] / pen.scale / down) - 1, ceil((seen.height - origin[1]) / pen.scale / down) + 1)
    for column, row in product(columns, rows):
        cell = marks.rect(Box(column * across, row * down, (column + 1) * across, (row + 1) * down))
        for mark in _marks(room.floor, cell, column, row, max(1, round(pen.scale / 9))):
            pygame.draw.rect(marks.surface, shade, mark)
    pygame.draw.polygon(stencil.surface, (255, 255, 255), [stencil.at(point) for point in room.walls])
    marks.surface.blit(stencil.surface, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    pen.surface.blit(marks.surface, seen)


def _marks(style: Floor, cell: pygame.Rect, column: int, row: int, line: int) -> list[tuple[int, int, int, int]]:
    x, y, width, height = cell
    level, upright = (x, y, width, line), (x, y, line, height)
    match style:
        case "checks":
            return [(x, y, width, height)] if (column + row) % 2 else []
        case "planks":
            return [level, (x + row % 3 * width // 3, y, line, height)]
        case "carpet":
            return [(x + row % 2 * width // 2, y, 2 * line, 2 * line)]
        case "plates":
            rivets = product((x + 3 * line, x + width - 4 * line), (y + 3 * line, y + height - 4 * line))
            return [level, upright, *((left, top, 2 * line, 2 * line) for left, top in rivets)]
        case "grating":
            return [(x, y, width // 2, line) if (column + row) % 2 else (x, y, line, height // 2)]
        case _:
            return [level, upright]


def paint_props(pen: Pen, room: Room, alpha: int) -> None:
    """Props stand in a row along the bottom of the room. One that we have no drawing for is left out."""
    if pen.scale < _DETAILED_FROM:
        return
    props = [prop for prop in room.props if prop in assets.names("ship")]
    space = pen.rect(room.space.grown(-0.2))
    for place, prop in enumerate(props):
        biggest = max(_PROP_SIZE * pen.scale, 0.7 * min(space.size))
        picture = art.svg(f"ship/{prop}.svg", min(biggest, space.height, space.width / len(props))).copy()
        picture.set_alpha(alpha)
        x = space.left + space.width * (place + 0.5) / len(props)
        pen.surface.blit(picture, picture.get_rect(midbottom=(x, space.bottom)))
