"""Smooth shapes, given in any units."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import pygame

from levels.deck import Box, Point
from znutar.window.board.camera import pixels
from znutar.window.toolkit.theme import Colour


@dataclass(frozen=True)
class Pen:
    surface: pygame.Surface
    scale: float = 1
    origin: tuple[int, int] = (0, 0)

    def at(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale

    def rect(self, box: Box) -> pygame.Rect:
        return pixels(box, self.scale).move(self.origin)

    def sees(self, points: Iterable[Point]) -> bool:
        return self.rect(Box.around(points).grown(2)).colliderect(self.surface.get_clip())

    def fill(self, colour: Colour, polygon: Sequence[Point]) -> None:
        self._fill(colour, [(round(x), round(y)) for x, y in map(self.at, polygon)])

    def disc(self, colour: Colour, centre: Point, radius: float) -> None:
        x, y = self.at(centre)
        pygame.draw.aacircle(self.surface, colour, (round(x), round(y)), max(1, radius * self.scale))

    def bar(self, colour: Colour, start: Point, end: Point, width: float) -> None:
        """A line with square ends. An upright or level one is snapped to whole pixels, to keep it crisp."""
        a, b = pygame.Vector2(self.at(start)), pygame.Vector2(self.at(end))
        thick = max(1, round(width * self.scale))
        left, top, right, bottom = (round(edge) for edge in Box.around(((a.x, a.y), (b.x, b.y))))
        if top == bottom:
            pygame.draw.rect(self.surface, colour, (left, top - thick // 2, right - left, thick))
        elif left == right:
            pygame.draw.rect(self.surface, colour, (left - thick // 2, top, thick, bottom - top))
        else:
            side = (b - a).normalize().rotate(90) * max(0.1, thick - 1) / 2
            self._fill(colour, [(round(p.x), round(p.y)) for p in (a + side, b + side, b - side, a - side)])

    def stroke(self, colour: Colour, points: Sequence[Point], width: float, closed: bool = False) -> None:
        """A line through points, with round corners."""
        for start, end in pairwise((*points, points[0]) if closed else points):
            self.bar(colour, start, end, width)
        thick = round(width * self.scale)
        if thick > 2:
            for x, y in map(self.at, points):
                joint = (round(x) - thick // 2, round(y) - thick // 2, thick, thick)
                pygame.draw.ellipse(self.surface, colour, joint)

    def shape(self, colour: Colour, ink: Colour, polygon: Sequence[Point], width: float) -> None:
        self.fill(colour, polygon)
        self.stroke(ink, polygon, width, closed=True)

    def _fill(self, colour: Colour, corners: Sequence[Point]) -> None:
        pygame.draw.aalines(self.surface, colour, True, corners)
        pygame.draw.polygon(self.surface, colour, corners)
