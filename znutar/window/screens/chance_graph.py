"""The graph of the crew's chance of winning, for the end screen and the replay's timeline."""

from collections.abc import Iterator
from itertools import count, pairwise

import pygame

from game.model.words import percent
from znutar.review.background import Reviewer
from znutar.review.headlines import when
from znutar.storage.contents import HalfTurn
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, label

TICK = Style(13, theme.TEXT_DIM, align="centre")


def tick_step(highest: int, most: int) -> int:
    """The smallest round step that covers `highest` in `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= highest)


def half_name(half: HalfTurn) -> str:
    return f"{when(half.turn)}: the {half.side}" if half.side else when(half.turn)


def number_badge(ui: Ui, centre: tuple[float, float], number: int, radius: float) -> None:
    pygame.draw.aacircle(ui.surface, theme.ACCENT, centre, ui.px(radius))
    box = pygame.Rect(0, 0, ui.px(2.4 * radius), ui.px(2.4 * radius)).move_to(center=centre)
    label(ui, box, str(number), Style(1.4 * radius, theme.INK, Face.HEADING, "centre"))


class ChanceGraph:
    """`plot` runs from the set-up to the last position, and from no chance up to a certainty."""

    def __init__(self, reviewer: Reviewer, plot: pygame.Rect) -> None:
        self._reviewer, self._plot, self._last = reviewer, plot, len(reviewer.views) - 1

    def place_at(self, x: int) -> int:
        return max(0, min(self._last, round((x - self._plot.left) * self._last / max(1, self._plot.width))))

    def tip(self, x: int) -> str:
        place, chances = self.place_at(x), self._reviewer.chances
        name = half_name(self._reviewer.history[place])
        return f"{name}. The crew's chance is then {percent(chances[place])}." if place < len(chances) else name

    def _x(self, place: int) -> float:
        return self._plot.left + self._plot.width * place / max(1, self._last)

    def _point(self, place: int) -> tuple[float, float]:
        return self._x(place), self._plot.bottom - self._plot.height * self._reviewer.chances[place]

    def draw(self, ui: Ui, badge: float) -> None:
        """Shaded in the colour of the side that leads. The turning points wear badges of that radius."""
        plot, surface = self._plot, ui.surface
        points = [self._point(place) for place in range(len(self._reviewer.chances))]
        surface.fill(theme.SPACE, plot)
        if points[1:]:
            outline, clip = [(plot.left, plot.centery), *points, (points[-1][0], plot.centery)], surface.get_clip()
            for colour, top in ((theme.INFO, plot.top), (theme.MONSTER, plot.centery)):
                surface.set_clip(plot.move_to(top=top, height=plot.height // 2).clip(clip))
                pygame.draw.polygon(surface, theme.mix(colour, theme.SPACE, 0.62), outline)
            surface.set_clip(clip)
        pygame.draw.line(surface, theme.BORDER, plot.midleft, plot.midright)
        for place, (start, end) in enumerate(pairwise(points), start=1):
            colour, width = (theme.ACCENT, 4) if place in self._reviewer.turning_points else (theme.TEXT, 2)
            pygame.draw.aaline(surface, colour, start, end, ui.px(width))
        for number, place in enumerate(self._reviewer.turning_points, start=1):
            number_badge(ui, self.middle(place), number, badge)

    def middle(self, place: int) -> tuple[float, float]:
        """Of that half's stretch of the line."""
        (left, start), (right, end) = self._point(place - 1), self._point(place)
        return (left + right) / 2, (start + end) / 2

    def mark(self, ui: Ui, place: int) -> None:
        x = self._x(place)
        pygame.draw.line(ui.surface, theme.TEXT, (x, self._plot.top), (x, self._plot.bottom), max(1, ui.px(2)))
        if place < len(self._reviewer.chances):
            pygame.draw.aacircle(ui.surface, theme.TEXT, self._point(place), ui.px(5))

    def draw_scales(self, ui: Ui) -> None:
        """Left of the plot and below it. A turn's number stands under the middle of its halves."""
        plot, box = self._plot, pygame.Rect(0, 0, ui.px(50), ui.px(18))
        for text, y in (("100%", plot.top), ("50%", plot.centery), ("0%", plot.bottom)):
            label(ui, box.move_to(midright=(plot.left - ui.px(7), y)), text, TICK._replace(align="right"))
        places: dict[int, list[int]] = {}
        for place, half in enumerate(self._reviewer.history[1:], start=1):
            places.setdefault(half.turn, []).append(place)
        step = tick_step(len(places), max(1, plot.width // ui.px(45)))
        for turn, own in places.items():
            if turn % step == 0:
                left, right = self._x(own[0] - 1), self._x(own[-1])
                pygame.draw.line(ui.surface, theme.BORDER, (left, plot.bottom), (left, plot.bottom + ui.px(5)))
                under = box.move_to(center=((left + right) / 2, plot.bottom + ui.px(14)))
                label(ui, under, str(turn or "Set-up"), TICK)
