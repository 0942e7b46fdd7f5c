"""The briefing before a mission: its story, its ship, its goal and its medals."""

import pygame

from game.pieces import Side
from game.rules.rulebook import rulebook_of
from znutar.planning.rows import Row
from znutar.session import Session, bests, results
from znutar.text.goal import goal_lines
from znutar.window.board import Board
from znutar.window.screens import records
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.medals import draw_medal
from znutar.window.screens.page import Page, backdrop, card, cut_left, legible, place
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, cut_top, label, panel, scroll_list, text_height

_STORY = Style(18)


class BriefingScene(Page):
    """With `starts`, Begin opens the game. Otherwise the game lies below already."""

    def __init__(self, app: GameWindow, session: Session, *, starts: bool = False) -> None:
        super().__init__(app, "Begin")
        view = self.game = session.view
        assert view.level.mission
        self._session, self._mission, self._starts = session, view.level.mission, starts
        self._additions = app.additions_of(view.level)
        self._board = Board(session.blueprint.deck, view.level.ship, place(self.ui, 612, 90, 622, 300))
        self.held = bests.medals(records.recall()[0].games, results.level_key(session.blueprint))
        side = Side.MONSTERS if session.seats.ids(human=True) == [None] else Side.CREW
        goal, *arrivals = goal_lines(view, side) or [rulebook_of(view.level).goal(view, side)]
        self.goal, self._arrivals = goal, [Row(line, picture=("icon", "step")) for line in arrivals]
        self._story = [legible(" ".join(line.split())) for line in self._mission.briefing.splitlines() if line.strip()]

    def _begin(self) -> None:
        self.app.pop()
        if self._starts:
            self.app.begin_game(self._session)

    def draw(self, ui: Ui) -> None:
        view = self._session.view
        backdrop(ui, f"Mission {self._mission.number}: {view.level.name}")
        panel(ui, chart := place(ui, 612, 84, 628, 330), theme.SPACE)
        self._board.resize(chart.inflate(-ui.px(10), -ui.px(10)))
        self._additions.draw_still(ui.surface, self._board, view)
        self._draw_story(ui, card(ui, place(ui, 40, 84, 560, 330), "Briefing"))
        self._draw_goal(ui, card(ui, place(ui, 40, 426, 760, 210), "Your goal"))
        space = card(ui, place(ui, 812, 426, 428, 210), "Medals, if the crew win")
        for number, medal in enumerate(self._mission.medals):
            line = cut_top(space, ui.px(48), ui.px(4))
            draw_medal(ui, cut_left(line, line.height, ui.px(10)), number in self.held)
            label(ui, line, medal.text, Style(17))
        text = "Back to the game" if view.decisions else "Begin"
        button(
            ui, place(ui, 1000, 650, 240, 48), text, self._begin, key="Begin", icon="play", fill=theme.ACCENT, size=20
        )
        if self._starts:
            self.draw_back(ui)

    def _draw_story(self, ui: Ui, space: pygame.Rect) -> None:
        """In large type if it fits, and else as a list that scrolls."""
        story = "\n\n".join(self._story)
        for style in (_STORY, _STORY._replace(size=16)):
            if (height := text_height(ui, story, space.width, style)) <= space.height:
                label(ui, space.move_to(height=height + ui.px(8)), story, style)
                return
        scroll_list(ui, space, "story", [Row(part) for part in self._story])

    def _draw_goal(self, ui: Ui, space: pygame.Rect) -> None:
        style = Style(17, theme.ACCENT, Face.BOLD)
        room = space.height * 3 // 5 if self._arrivals else space.height
        height = min(room, text_height(ui, self.goal, space.width, style) + ui.px(6))
        label(ui, cut_top(space, height, ui.px(4)), self.goal, style)
        scroll_list(ui, space, "arrivals", self._arrivals)
