"""A line chart of both sides' numbers by turn."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

import pygame

from znutar.window.screens.page import centred, cut_left
from znutar.window.screens.standings import Census
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Style, Ui, columns, cut_top, label

_TICK = Style(13, theme.TEXT_DIM, align="centre")


def tick_step(highest: int, most: int) -> int:
    """The smallest round step that covers `highest` in `most` steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= highest)


def draw(ui: Ui, rect: pygame.Rect, history: Sequence[Census]) -> None:
    space = rect.copy()
    legends = iter(columns(cut_top(space, ui.px(30), ui.px(8)), 2))
    plot = pygame.Rect(space.left + ui.px(34), space.top, space.width - ui.px(48), space.height - ui.px(24))
    peak = max(1, *(max(census.crew, census.monsters) for census in history))
    rise, first, turns = tick_step(peak, 5), history[0].turn, max(1, history[-1].turn - history[0].turn)
    ceiling = math.ceil(peak / rise) * rise

    def at(turn: int, number: int) -> tuple[float, float]:
        return plot.left + plot.width * (turn - first) / turns, plot.bottom - plot.height * number / ceiling

    tick = pygame.Rect(0, 0, ui.px(40), ui.px(18))
    for number in range(0, ceiling + 1, rise):
        left, height = at(first, number)
        pygame.draw.line(ui.surface, theme.PANEL_HOVER, (left, height), (plot.right, height))
        label(ui, tick.move_to(center=(left - ui.px(22), height)), str(number), _TICK)
    for turn in range(first, first + turns + 1, tick_step(turns, max(1, plot.width // ui.px(45)))):
        label(ui, tick.move_to(center=(at(turn, 0)[0], plot.bottom + ui.px(16))), str(turn or "Start"), _TICK)
    for name, colour, square, picture, numbers in (
        ("Crew", theme.INFO, True, art.icon("person", ui.px(20), theme.INFO), [one.crew for one in history]),
        ("Monsters", theme.MONSTER, False, art.monster("adult", ui.px(24)), [one.monsters for one in history]),
    ):
        _line(ui, [at(census.turn, number) for census, number in zip(history, numbers, strict=True)], colour, square)
        legend = next(legends)
        _marker(ui, cut_left(legend, ui.px(16)).center, colour, square)
        centred(ui, picture, cut_left(legend, ui.px(28), ui.px(4)))
        text = f"{name}: from {numbers[0]} to {numbers[-1]}"
        label(ui, legend, text, Style(14, colour, Face.BOLD))


def _line(ui: Ui, points: Sequence[tuple[float, float]], colour: Colour, square: bool) -> None:
    for start, end in pairwise(points):
        pygame.draw.aaline(ui.surface, colour, start, end, ui.px(3))
    for point in points[:: -tick_step(len(points), 25)]:
        _marker(ui, point, colour, square)


def _marker(ui: Ui, centre: tuple[float, float], colour: Colour, square: bool) -> None:
    """The sides differ in shape as well as in colour."""
    if square:
        ui.surface.fill(colour, pygame.Rect(0, 0, ui.px(9), ui.px(9)).move_to(center=centre))
    else:
        pygame.draw.aacircle(ui.surface, colour, centre, ui.px(5))
