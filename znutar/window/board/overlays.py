"""Marks drawn over the board. Tints go between `draw_ship` and `draw_tokens`; the rest go wherever they read best."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Vector2

from game.pieces import AreaId
from levels.deck import Box, Point, Polygon
from znutar.planning.tokens import TokenKey
from znutar.window.board.pen import Pen
from znutar.window.board.tokens import Stack
from znutar.window.board.view import Board
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face


def tint_area(surface: pygame.Surface, board: Board, area: AreaId, colour: Colour, alpha: int = 120) -> None:
    """Wash an area's floor with a colour, and rim it. Its name and hatches keep their own colours."""
    # Coarse steps of alpha let a pulsing tint reuse its pictures.
    stepped = min(255, max(0, round(alpha / 20) * 20))
    _lay(surface, board, area, lambda shape, scale: _wash(shape, scale, colour, stepped))


def light_area(surface: pygame.Surface, board: Board, area: AreaId, colour: Colour) -> None:
    """Light up an area's walls from within, and leave its floor to be seen."""
    _lay(surface, board, area, lambda shape, scale: _glow(shape, scale, colour))


def _lay(
    surface: pygame.Surface, board: Board, area: AreaId, paint: Callable[[Polygon, float], pygame.Surface]
) -> None:
    """`paint` is given the walls as seen from the room's own corner, so that rooms of one shape share a picture."""
    walls = board.deck.rooms[area].walls
    with board.clipped(surface) as pen:
        if pen.sees(walls):
            bounds = Box.around(walls)
            shape = tuple((x - bounds.left, y - bounds.top) for x, y in walls)
            surface.blit(paint(shape, pen.scale), pen.rect(bounds))
            board.painting.retouch(pen, area)


@lru_cache(maxsize=128)
def _wash(walls: Polygon, scale: float, colour: Colour, alpha: int) -> pygame.Surface:
    return _banded(walls, scale, colour, alpha * 3 // 5, [(0.55, min(255, 2 * alpha))])


@lru_cache(maxsize=128)
def _glow(walls: Polygon, scale: float, colour: Colour) -> pygame.Surface:
    fading = [(1.5 - step * 0.125, round(6 + step**2 * 0.9)) for step in range(9)]
    return _banded(walls, scale, colour, 0, [*fading, (0.42, 220)])


def _banded(
    walls: Polygon, scale: float, colour: Colour, alpha: int, bands: Sequence[tuple[float, int]]
) -> pygame.Surface:
    """A floor of one `alpha`, and bands along the inside of its walls: each a depth and an alpha, the deepest first."""
    bounds = Box.around(walls)
    picture = pygame.Surface((round(bounds.width * scale) + 1, round(bounds.height * scale) + 1), pygame.SRCALPHA)
    corners = [(x * scale, y * scale) for x, y in walls]
    picture.fill((*colour, alpha))
    for depth, strength in bands:
        for start, end in pairwise((*corners, corners[0])):
            side = (Vector2(end) - start).rotate(90)
            side *= depth * scale / max(1e-6, side.length())
            pygame.draw.polygon(picture, (*colour, strength), (start + side, end + side, end - side, start - side))
            pygame.draw.circle(picture, (*colour, strength), start, depth * scale)
    stencil = pygame.Surface(picture.size, pygame.SRCALPHA)
    pygame.draw.polygon(stencil, (255, 255, 255), corners)
    pygame.draw.polygon(stencil, (0, 0, 0, 0), corners, max(1, round(scale * 0.5)))
    picture.blit(stencil, (0, 0), special_flags=pygame.BLEND_RGBA_MIN)
    return picture


def outline_area(surface: pygame.Surface, board: Board, area: AreaId, colour: Colour) -> None:
    walls = board.deck.rooms[area].walls
    with board.clipped(surface) as pen:
        pen.stroke(theme.INK, walls, 0.6, closed=True)
        pen.stroke(colour, walls, 0.3, closed=True)


def outline_token(surface: pygame.Surface, board: Board, key: TokenKey, colour: Colour) -> None:
    if stack := board.stack_of(key):
        width = round(2 * board.magnify)
        rect = stack.rect.inflate(2 * width, 2 * width)
        with board.clipped(surface):
            pygame.draw.rect(surface, theme.INK, rect.inflate(2, 2), width + 2, border_radius=rect.width // 5 + 1)
            pygame.draw.rect(surface, colour, rect, width, border_radius=rect.width // 5)


def ring_stack(surface: pygame.Surface, board: Board, stack: Stack, colour: Colour) -> None:
    """A ring to go under a stack. It keeps inside the stack's square, so that a crowd's rings do not merge."""
    rect = stack.rect
    with board.clipped(surface):
        pygame.draw.rect(surface, theme.mix(colour, theme.INK, 0.72), rect, border_radius=rect.width // 5)
        pygame.draw.rect(surface, colour, rect, max(2, rect.width // 14), rect.width // 5)


def path_arrow(
    surface: pygame.Surface, board: Board, points: Sequence[Point], colour: Colour = theme.TEXT, *, bold: bool = True
) -> None:
    """A solid arrow along a line, such as one from `Board.walk`."""
    line = [*points[:1], *(point for before, point in pairwise(points) if Vector2(before).distance_to(point) > 0.5)]
    if len(line) < 2:
        return
    width = (4 if bold else 2) * board.magnify
    tip = Vector2(line[-1])
    back = (line[-2] - tip).normalize() * (13 if bold else 8) * board.magnify
    head = [_point(corner) for corner in (tip, tip + back.rotate(30), tip + back.rotate(-30))]
    line[-1] = _point(tip + back * 0.7)
    with board.clipped(surface):
        pen = Pen(surface)
        if bold:
            pen.stroke(theme.INK, line, width + 3)
            pen.stroke(theme.INK, head, 4, closed=True)
        # There may be a score of thin arrows, so only their heads are bright.
        pen.stroke(colour if bold else theme.mix(colour, theme.INK, 0.48), line, width)
        pen.fill(colour, head)


def attack_line(surface: pygame.Surface, board: Board, start: Point, end: Point, *, bold: bool = True) -> None:
    """Dotted, so that it differs from a path in more than colour."""
    size, span = board.magnify, Vector2(end) - start
    with board.clipped(surface):
        pen = Pen(surface)
        for distance in range(0, int(span.length()), round((9 if bold else 7) * size)):
            dot = _point(start + span.normalize() * distance)
            if bold:
                pen.disc(theme.INK, dot, 3.4 * size)
            pen.disc(
                theme.DANGER if bold else theme.mix(theme.DANGER, theme.INK, 0.3), dot, (2.1 if bold else 1.6) * size
            )


def pill(board: Board, text: str, fill: Colour, icon: str | None = None) -> pygame.Surface:
    """The picture of a badge."""
    return _pill(text, fill, icon, round(12 * board.magnify))


def along(points: Sequence[Point], share: float) -> Point:
    """The point that lies `share` (0 to 1) of the way along a line, for walking it at an even pace."""
    legs = [(Vector2(start), end, Vector2(start).distance_to(end)) for start, end in pairwise(points)]
    left = max(0, share) * sum(length for _, _, length in legs)
    for start, end, length in legs:
        if left < length:
            return _point(start.lerp(end, left / length))
        left -= length
    return points[-1]


@lru_cache(maxsize=256)
def _pill(text: str, fill: Colour, icon: str | None, size: int) -> pygame.Surface:
    ink = theme.text_on(fill)
    parts = [art.icon(icon, size, ink)] if icon else []
    parts.append(theme.font(Face.BOLD, size).render(text, True, ink))
    height, x = round(size * 1.4), size // 3 + 1
    pill = plate((sum(part.width for part in parts) + 2 * x, height), fill, height // 2, size / 11).copy()
    for part in parts:
        pill.blit(part, (x, (height - part.height + 1) // 2))
        x += part.width
    return pill


def _point(vector: Vector2) -> Point:
    return vector.x, vector.y
