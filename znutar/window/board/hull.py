"""Paints the outside: stars, fins, engines, the hull and its windows."""

import random
from itertools import product

import pygame

from levels.deck import Box, Deck, Point, Polygon
from levels.deck.geometry import between, walls
from znutar.window.board.pen import Pen
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Colour

HULL: Colour = (36, 30, 74)
_RIM: Colour = (66, 58, 118)
_FIN: Colour = (62, 34, 70)
_FIN_RIM: Colour = (92, 50, 86)
_NOZZLE: Colour = (58, 56, 92)
_GLASS: Colour = (88, 80, 116)
_STARS: tuple[Colour, ...] = ((44, 38, 86), (44, 38, 86), (60, 54, 108), (84, 78, 132), (112, 104, 140))
_FLAME: tuple[Colour, ...] = ((74, 42, 62), (106, 64, 66), (138, 98, 80))
_SKY_PATCH = 256
_FINE = 2


def paint_stars(pen: Pen) -> None:
    """Each patch of sky is seeded by its place, so the stars stay put when the picture is painted again."""
    pen.surface.fill(theme.SPACE)
    left, top = pen.origin
    sky = pen.surface.get_rect().move(-left, -top)
    columns, rows = (
        range(low // _SKY_PATCH, high // _SKY_PATCH + 1) for low, high in zip(sky.topleft, sky.bottomright, strict=True)
    )
    for column, row in product(columns, rows):
        dice = random.Random(column * 7919 + row)
        for star in range(22):
            x = left + column * _SKY_PATCH + dice.randrange(6, _SKY_PATCH - 6)
            y = top + row * _SKY_PATCH + dice.randrange(6, _SKY_PATCH - 6)
            colour, size = dice.choice(_STARS), dice.choice((1, 2, 2))
            if star:
                pygame.draw.rect(pen.surface, colour, (x, y, size, size))
            else:
                pygame.draw.line(pen.surface, colour, (x - 4, y), (x + 4, y))
                pygame.draw.line(pen.surface, colour, (x, y - 4), (x, y + 4))
                pygame.draw.rect(pen.surface, colour, (x - 1, y - 1, 3, 3))


def paint_hull(pen: Pen, deck: Deck) -> None:
    """Painted larger and then shrunk, since long shallow curves show every step between pixels."""
    surface, (x, y) = pen.surface, pen.origin
    fine = Pen(pygame.transform.scale_by(surface, _FINE), pen.scale * _FINE, (x * _FINE, y * _FINE))
    for fin in deck.fins:
        _rimmed(fine, _FIN, _FIN_RIM, _rounded(fin, 0.7), 0.45)
    for engine in deck.engines:
        _engine(fine, engine)
    _rimmed(fine, HULL, _RIM, _rounded(deck.hull, 2.5), 0.5)
    pygame.transform.smoothscale(fine.surface, surface.size, surface)
    for window in deck.windows:
        pen.disc(theme.INK, window, 0.72)
        pen.disc(_GLASS, window, 0.48)


def _rimmed(pen: Pen, colour: Colour, rim: Colour, polygon: Polygon, width: float) -> None:
    """One shape inside another. A stroke would bulge at each of the many corners."""
    corners = [pygame.Vector2(point) for point in polygon]
    tangents = [corners[(at + 1) % len(corners)] - corners[at - 1] for at in range(len(corners))]
    outward = -90 if sum(corners[at - 1].cross(corner) for at, corner in enumerate(corners)) > 0 else 90
    normals = [tangent.normalize().rotate(outward) if tangent else tangent for tangent in tangents]
    for ink, shift in ((rim, width / 2), (colour, -width / 2)):
        if edge := [corner + normal * shift for corner, normal in zip(corners, normals, strict=True)]:
            pen.fill(ink, [(point.x, point.y) for point in edge])


def _engine(pen: Pen, box: Box) -> None:
    """A nozzle and its flame, which points to the right."""

    def mirrored(*half: Point) -> Polygon:
        points = (*half, *((x, 1 - y) for x, y in reversed(half) if y != 0.5))
        return tuple((box.left + x * box.width, box.top + y * box.height) for x, y in points)

    pen.fill(_FLAME[0], mirrored((0.5, 0.1), (0.72, 0.1), (0.9, 0.2), (0.8, 0.3), (0.93, 0.38), (1.06, 0.5)))
    pen.fill(_FLAME[1], mirrored((0.5, 0.24), (0.7, 0.28), (0.9, 0.5)))
    pen.fill(_FLAME[2], mirrored((0.5, 0.38), (0.63, 0.4), (0.74, 0.5)))
    pen.shape(_NOZZLE, _NOZZLE, mirrored((0, 0.2), (0.3, 0.14), (0.46, 0.04)), 0.3)
    pen.shape(_FIN, _FIN_RIM, mirrored((0.43, 0.02), (0.55, 0.02)), 0.15)


def _rounded(polygon: Polygon, radius: float) -> Polygon:
    """Cuts each corner three times, which leaves no facet to be seen."""
    for cut in (radius, radius / 2, radius / 4):
        corners = []
        for start, end in walls(polygon):
            share = min(0.3, cut / pygame.Vector2(start).distance_to(end))
            corners += [between(start, end, share), between(end, start, share)]
        polygon = tuple(corners) or polygon
    return polygon
