"""The rules on F1."""

from functools import partial

import pygame

import levels
from game.view import View
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.guide import Chapter, chapters
from znutar.window.screens.page import NOTE, Page, backdrop, centred, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.app import Scene
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, panel, text_height

_TURNS = {pygame.K_LEFT: -1, pygame.K_PAGEUP: -1, pygame.K_RIGHT: 1, pygame.K_PAGEDOWN: 1}


def show_rules(app: GameWindow) -> None:
    """Open the rules of the level that is on show, or close them if they are open."""
    if isinstance(app.scene, RulesScene):
        app.pop()
    else:
        view = next(filter(None, map(_game_of, reversed(app.scenes))), None)
        app.push(RulesScene(app, view or Session.new(levels.load(), Seats.of()).view))


def _game_of(scene: Scene) -> View | None:
    if isinstance(scene, PlayScene):
        return scene.view
    return scene.game if isinstance(scene, Page) else None


class RulesScene(Page):
    def __init__(self, app: GameWindow, view: View) -> None:
        super().__init__(app, focus="Next")
        level, additions = view.level, app.additions_of(view.level)
        self.chapters = chapters(additions.presenter, view)
        for extension in additions.extensions:
            self.chapters = extension.guide(level, self.chapters)
        self.page = 0
        self._footer = f"The numbers are those of {level.name}. Left and Right turn the page."

    def _turn(self, by: int) -> None:
        self.page = (self.page + by) % len(self.chapters)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _TURNS:
            self._turn(_TURNS[event.key])
        else:
            super().handle(event)

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "How to play")
        for number, tab in enumerate(columns(place(ui, 40, 84, 1200, 40), len(self.chapters), ui.px(6))):
            fill = theme.INFO if number == self.page else None
            button(ui, tab, self.chapters[number].title, partial(setattr, self, "page", number), fill=fill, size=16)
        chapter = self.chapters[self.page]
        page, gap = place(ui, 40, 134, 1200, 502), ui.px(10)
        if chapter.figures:
            _draw_strip(ui, cut_top(page, ui.px(226), gap), chapter)
        lines = (len(chapter.points) + 1) // 2
        height = (page.height + gap) // lines - gap
        boxes = [box for _ in range(lines) for box in columns(cut_top(page, height, gap), 2, gap)]
        for (heading, text), box in zip(chapter.points, boxes, strict=False):
            panel(ui, box)
            space = box.inflate(-ui.px(36), -ui.px(22))
            label(ui, cut_top(space, ui.px(30), ui.px(4)), heading, Style(22, theme.ACCENT, Face.HEADING))
            # A rule module's paragraph may be of any length, so it shrinks to fit.
            height = min(space.height, text_height(ui, text, space.width, Style(18)))
            label(ui, space.move_to(height=height), text, Style(18))
        label(ui, place(ui, 210, 650, 790, 48), self._footer, NOTE._replace(align="centre"))
        last = self.page == len(self.chapters) - 1
        text, icon, action = ("Done", "tick", self.app.pop) if last else ("Next", "arrow_right", partial(self._turn, 1))
        button(
            ui,
            place(ui, 1020, 650, 220, 48),
            text,
            action,
            key="Next",
            icon=icon,
            fill=theme.ACCENT,
            size=18,
            meaning=text,
        )
        self.draw_back(ui)


def _draw_strip(ui: Ui, rect: pygame.Rect, chapter: Chapter) -> None:
    panel(ui, rect, theme.CREAM, None)
    cells = columns(rect.inflate(-ui.px(40), -ui.px(24)), len(chapter.figures))
    for figure, cell in zip(chapter.figures, cells, strict=True):
        frame = cut_top(cell, ui.px(128))
        centred(ui, figure.picture(ui.px(120)), frame)
        if chapter.arrows and figure is not chapter.figures[-1]:
            centred(ui, art.icon("arrow_right", ui.px(28), theme.INK_DIM), frame.move(frame.width // 2, 0))
        label(ui, cut_top(cell, ui.px(32)), figure.name, Style(22, theme.INK, Face.HEADING, "centre"))
        style = Style(16, theme.INK_DIM, align="centre")
        cell.height = min(cell.height + ui.px(6), text_height(ui, figure.caption, cell.width, style))
        label(ui, cell, figure.caption, style)
