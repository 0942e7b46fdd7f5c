"""The missions screen: the campaign in order, with the medals held. Every mission is open from the start."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import pygame

import levels
from levels import Listing
from levels.schema import MEDALS
from znutar.session import Session, bests
from znutar.storage.progress import PastGame
from znutar.storage.seats import Seats
from znutar.window.screens import records
from znutar.window.screens.briefing import BriefingScene
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.medals import draw_medal
from znutar.window.screens.page import NOTE, Page, backdrop, centred, cut_left, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Control, Style, Ui, button, choice, columns, cut_top, label, panel
from znutar.window.toolkit.widgets.controls import focus_ring

_ACROSS, _DOWN = 2, 6
_LESSON = "first_bite"


def up_next(games: Sequence[PastGame]) -> Listing | None:
    """The first mission not yet won, looking on from the one that was last played."""
    campaign = levels.campaign()
    names = [mission.name for mission in campaign]
    last = next((names.index(game.level) for game in reversed(games) if game.level in names), 0)
    return next((it for it in campaign[last:] + campaign[:last] if not bests.mission_wins(games, it.name)), None)


def following(level: str) -> Listing | None:
    campaign = levels.campaign()
    return next((after for it, after in pairwise(campaign) if it.name == level), None)


def brief(app: GameWindow, level: str) -> None:
    app.push(BriefingScene(app, Session.new(levels.load_built_in(level), Seats.of()), starts=True))


class MissionsScene(Page):
    def __init__(self, app: GameWindow) -> None:
        games, self._campaign = records.recall()[0].games, levels.campaign()
        self._next = up_next(games)
        super().__init__(app, focus=self._next.name if self._next else "Back")
        self.medals = {it.name: bests.medals(games, it.name) for it in self._campaign}
        self._won = {it.name for it in self._campaign if bests.mission_wins(games, it.name)}
        self._page = self._campaign.index(self._next) // (_ACROSS * _DOWN) if self._next else 0

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "Missions")
        count, each = len(self._campaign), _ACROSS * _DOWN
        held = sum(map(len, self.medals.values()))
        tally = f"{len(self._won)} of {count} won, and {held} of {count * MEDALS} medals"
        label(ui, place(ui, 640, 30, 600, 40), tally, Style(20, theme.INFO, Face.HEADING, "right"))
        shown = self._campaign[self._page * each :][:each]
        down = max(math.ceil(len(shown) / _ACROSS), _DOWN - 1)
        height = ui.px(562) // down - ui.px(10)
        strips = columns(place(ui, 40, 84, 1200, 552), _ACROSS, ui.px(12))
        cells = [cut_top(strip, height, ui.px(10)) for strip in strips for _ in range(down)]
        for mission, cell in zip(shown, cells, strict=False):
            self._draw_mission(ui, cell, mission)
        if count > each:
            pages = {page: f"Page {page + 1}" for page in range(math.ceil(count / each))}
            choice(ui, place(ui, 1020, 650, 220, 48), "", pages, self._page, partial(setattr, self, "_page"), "page")
        self.draw_back(ui)
        button(ui, place(ui, 202, 650, 280, 48), "Learn the monsters' side", self._learn, icon="bite", size=17)

    def _learn(self) -> None:
        self.app.begin_game(Session.new(levels.load_built_in(_LESSON), Seats.of(crew="easy", monsters="human")))

    def _draw_mission(self, ui: Ui, cell: pygame.Rect, mission: Listing) -> None:
        is_next, won = mission == self._next, mission.name in self._won
        ui.add(Control(mission.name, cell, partial(brief, self.app, mission.name)))
        ground = theme.PANEL_HOVER if ui.hovers(cell) else theme.PANEL_RAISED if is_next else theme.PANEL
        panel(ui, cell, ground, theme.ACCENT if is_next else theme.BORDER)
        space = cell.inflate(-ui.px(20), -ui.px(12))
        number = cut_left(space, ui.px(50), ui.px(8))
        colour = theme.ACCENT if is_next else theme.GOOD if won else theme.TEXT_DIM
        label(ui, number, str(mission.mission), Style(38, colour, Face.TITLE, "centre"))
        words = cut_left(space, space.width - ui.px(126), ui.px(6))
        heading = cut_top(words, ui.px(30))
        if won:
            centred(ui, art.icon("tick", ui.px(20), theme.GOOD), cut_left(heading, ui.px(22), ui.px(6)))
        label(ui, heading, mission.title, Style(20, theme.TEXT, Face.HEADING))
        label(ui, words, mission.about, NOTE)
        for medal, box in enumerate(columns(space, MEDALS)):
            draw_medal(ui, box, medal in self.medals[mission.name])
        focus_ring(ui, mission.name, cell)
