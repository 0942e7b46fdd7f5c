"""The end screen's first page: the graph, the luck and the turning points."""

from collections.abc import Callable
from functools import partial

import pygame

from game.model.words import percent
from znutar.review import plans, report
from znutar.review.background import Reviewer
from znutar.text.presenter import Presenter
from znutar.window.screens.chance_graph import ChanceGraph, number_badge
from znutar.window.screens.page import NOTE, card, centred, cut_left, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Control, Style, Ui, columns, cut_top, label, panel
from znutar.window.toolkit.widgets.controls import focus_ring

_TWO_LINES = 80
"""The letters of advice that fit on a card."""
_FAILED = "This could not be worked out."


def _favoured(swing: float) -> Colour:
    return theme.TEXT_DIM if abs(swing) < 0.005 else theme.INFO if swing > 0 else theme.MONSTER


class StoryPage:
    """`replay` opens the replay at a place in the history, and perhaps with the better plan on show."""

    def __init__(self, presenter: Presenter, reviewer: Reviewer, replay: Callable[[int, bool], object]) -> None:
        self._presenter, self._reviewer, self._replay = presenter, reviewer, replay

    def draw(self, ui: Ui) -> None:
        reviewer = self._reviewer
        self._draw_graph(ui, card(ui, place(ui, 40, 126, 796, 288), "The crew's chance of winning"))
        self._draw_luck(ui, card(ui, place(ui, 848, 126, 392, 288), "Luck or play?"))
        row = place(ui, 40, 426, 1200, 210)
        cells = columns(row, len(reviewer.turning_points), ui.px(12))
        for number, (half, cell) in enumerate(zip(reviewer.turning_points, cells, strict=True), start=1):
            self._draw_turning_point(ui, cell, number, half)
        if reviewer.has_curve and not cells:
            panel(ui, row)
            label(ui, row, "No turning point: the chance hardly moved.", Style(18, theme.TEXT_DIM, align="centre"))

    def _draw_graph(self, ui: Ui, space: pygame.Rect) -> None:
        hint = pygame.Rect(space.centerx, space.top - ui.px(34), space.width // 2, ui.px(28))
        label(ui, hint, "Click any point to see it in the replay", NOTE._replace(align="right"))
        plot = pygame.Rect(
            space.left + ui.px(42), space.top + ui.px(8), space.width - ui.px(48), space.height - ui.px(30)
        )
        graph, target = ChanceGraph(self._reviewer, plot), plot.inflate(ui.px(16), ui.px(16))
        graph.draw(ui, 11)
        graph.draw_scales(ui)
        if ui.hovers(target):
            graph.mark(ui, graph.place_at(ui.mouse[0]))
        tip = graph.tip(ui.mouse[0])
        ui.add(Control("graph", target, lambda: self._replay(graph.place_at(ui.mouse[0]), False), tip, focusable=False))
        for half in self._reviewer.turning_points:
            badge = pygame.Rect(0, 0, ui.px(22), ui.px(22)).move_to(center=graph.middle(half))
            ui.add(Control(f"badge:{half}", badge, partial(self._replay, half - 1, True), focusable=False))

    def _draw_luck(self, ui: Ui, space: pygame.Rect) -> None:
        reviewer = self._reviewer
        if not (reviewer.has_curve and reviewer.halves and (shares := reviewer.shares)):
            waiting = f"Weighing each half-turn: {len(reviewer.halves)} of {len(reviewer.views) - 1}"
            label(ui, space, _FAILED if reviewer.failed else waiting, Style(16, theme.TEXT_DIM, align="centre"))
            return
        label(ui, cut_top(space, ui.px(36), ui.px(4)), report.luck(shares), Style(26, theme.TEXT, Face.HEADING))
        bar = cut_top(space, ui.px(14), ui.px(12))
        panel(ui, bar, theme.BORDER, None)
        panel(ui, bar.move_to(width=round(bar.width * shares.luck)), theme.ACCENT, None)
        lines = [
            ("The crew's chance at the start", percent(reviewer.chances[0]), theme.TEXT),
            *((name, report.points(it), _favoured(it)) for name, it in report.contributions(shares).items()),
            ("At the end", percent(reviewer.chances[-1]), theme.TEXT),
        ]
        height = space.height // len(lines)
        for name, figure, colour in lines:
            line = cut_top(space, height)
            label(ui, cut_left(line, line.width - ui.px(80)), name, Style(16, colour))
            label(ui, line, figure, Style(20, colour, Face.HEADING, "right"))

    def _draw_turning_point(self, ui: Ui, cell: pygame.Rect, number: int, at: int) -> None:
        reviewer, key = self._reviewer, f"turning point {number}"
        before, after = reviewer.chances[at - 1 : at + 1]
        half, played = reviewer.halves.get(at), reviewer.history[at]
        ui.add(Control(key, cell, partial(self._replay, at - 1, True), hotkey=pygame.K_0 + number))
        panel(ui, cell, theme.PANEL_RAISED if ui.hovers(cell) else theme.PANEL)
        focus_ring(ui, key, cell)
        space = cell.inflate(-ui.px(28), -ui.px(18))
        top = cut_top(space, ui.px(64), ui.px(2))
        number_badge(ui, cut_left(top, ui.px(28), ui.px(10)).center, number, 14)
        story = reviewer.headline(self._presenter, at)
        label(ui, top, story, Style(17, theme.TEXT, Face.BOLD))
        line = cut_top(space, ui.px(28))
        figures = Style(21, _favoured(after - before), Face.HEADING)
        label(ui, cut_left(line, line.width - ui.px(84)), f"From {report.from_to(before, after)}", figures)
        centred(ui, art.icon("play", ui.px(15), theme.ACCENT), cut_left(line, ui.px(22)))
        label(ui, line, "Replay", Style(15, theme.ACCENT, Face.BOLD))
        label(ui, cut_top(space, ui.px(24), ui.px(4)), report.split(half) if half else "", Style(15))
        if half and half.missed:
            changes = plans.changes(self._presenter, half, played.decisions)
            label(ui, cut_top(space, ui.px(22)), report.better_by(half), Style(15, theme.GOOD, Face.BOLD))
            label(ui, space, plans.in_short(changes, 2 if len("".join(changes[:2])) < _TWO_LINES else 1), NOTE)
        elif at in reviewer.searched:
            label(ui, space, "No clearly better plan was found.", NOTE)
        else:
            label(ui, space, _FAILED if reviewer.failed else "Looking for a better plan…", NOTE)
