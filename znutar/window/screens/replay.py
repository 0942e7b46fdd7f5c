"""The replay screen."""

from functools import partial
from itertools import accumulate

import pygame

from game.engine.events import Event
from game.model.words import percent
from game.pieces import Side
from game.view import View
from znutar.planning.marks import Marks
from znutar.planning.rows import Row, Tone
from znutar.review import plans, report
from znutar.review.background import Reviewer
from znutar.review.halves import Half
from znutar.session import Session, branching
from znutar.storage.settings import SPEEDS
from znutar.text import wording
from znutar.window.board import Board
from znutar.window.play import hud, sheets, tabs
from znutar.window.play.board_input import ARROWS, BoardInput
from znutar.window.play.plan_overlay import PlanOverlay
from znutar.window.playback import Chronicle, Director, Playback, mood_of
from znutar.window.screens.chance_graph import ChanceGraph, half_name
from znutar.window.screens.extension import GameWindow, LevelAdditions
from znutar.window.screens.page import NOTE, Page, cut_left
from znutar.window.toolkit import theme
from znutar.window.toolkit.music import Mood
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Control, Style, Ui, button, choice, cut_top, label, panel, scroll_list

_SIDES: dict[Side | None, Colour] = {None: theme.CREAM, Side.CREW: theme.INFO, Side.MONSTERS: theme.MONSTER}
_KEYS = "Left and Right step, Space plays, Home and End jump"


class ReplayCursor:
    """A place in a game's history, and the playing of it. It reads what was recorded, and runs no rule or bot."""

    def __init__(self, additions: LevelAdditions, session: Session, director: Director) -> None:
        self.halves = tuple(session.history)
        self.last = len(self.halves) - 1
        self.place = 0
        """The last half that has been shown in full."""
        self.playing = False
        self.playback: Playback | None = None
        """The half after `place`, part of the way through."""
        self._views = [session.view_after(half) for half in self.halves]
        self.all_events = [event for half in self.halves for event in half.events]
        self._ends = list(accumulate(len(half.events) for half in self.halves))
        self._additions, self._director = additions, director

    @property
    def view(self) -> View:
        return self.playback.view if self.playback else self._views[self.place]

    @property
    def showing(self) -> int:
        """The half that is being played, or else the one just played."""
        return self.place + bool(self.playback)

    @property
    def events(self) -> list[Event]:
        """All that has happened so far."""
        return self.all_events[: self._ends[self.place] + (self.playback.shown if self.playback else 0)]

    def seek(self, place: int) -> None:
        self.place, self.playback, self.playing = max(0, min(place, self.last)), None, False

    def step(self, by: int) -> None:
        self.seek((self.showing if by < 0 else self.place) + by)

    def toggle(self) -> None:
        if self.place == self.last:
            self.seek(0)
        self.playing = not self.playing

    def update(self, seconds: float) -> None:
        if not self.playing:
            return
        if not self.playback and self.place < self.last:
            after = self.place + 1
            self.playback = Playback(
                self._additions, self._director, self.view, self.halves[after].events, self._views[after]
            )
        if self.playback:
            self.playback.update(seconds)
            if self.playback.done:
                self.place, self.playback = self.place + 1, None
        self.playing = self.place < self.last


class ReplayScene(Page):
    def __init__(self, app: GameWindow, session: Session, reviewer: Reviewer | None = None) -> None:
        super().__init__(app)
        self._session, self.reviewer = session, reviewer or app.reviewer(session)
        self.advising = False
        """Whether to show the better plan for the coming half, where there is one."""
        self.game, self._additions = session.view, app.additions_of(session.view.level)
        self._additions.presenter.introduce(session.seats.names)
        self.board = Board(session.blueprint.deck, session.view.level.ship, _layout(self.ui).board)
        self._overlay = PlanOverlay(self._additions, self.board)
        self._advice: tuple[Half, Marks, list[Row]] | None = None
        self.director = Director(self.board, app.sounds, lambda: app.settings)
        self.cursor = ReplayCursor(self._additions, session, self.director)
        self._chronicle = Chronicle(self._additions.presenter, self.game.level, self.director)
        self._board_input = BoardInput(self.board, lambda area, pieces: None)
        self._scrubbing = False
        self._log: tuple[int, list[Row]] = (-1, [])

    def update(self, seconds: float) -> None:
        self.cursor.update(seconds)
        self.reviewer.update(self.cursor.place + 1)
        self.director.update(seconds, resting=not (self.cursor.playing or self.cursor.playback))

    @property
    def mood(self) -> Mood:
        return mood_of(self.cursor.view)

    @property
    def busy(self) -> bool:
        return self.cursor.playing or self.director.busy or bool(self.director.bubble.line) or self.reviewer.has_news

    def _advice_on_show(self) -> tuple[Half, Marks, list[Row]] | None:
        cursor, presenter = self.cursor, self._additions.presenter
        half = self.reviewer.halves.get(cursor.place + 1)
        if not (self.advising and half and half.better) or cursor.playing or cursor.playback:
            return None
        if not self._advice or self._advice[0] is not half:
            changes = plans.changes(presenter, half, cursor.halves[cursor.place + 1].decisions)
            rows = [Row("Instead of what was played", tone=Tone.GOOD, heading=True), *map(Row, changes)]
            self._advice = half, plans.marks(presenter, half.better), rows
        return self._advice

    def _toggle_advice(self) -> None:
        self.advising = not self._advice_on_show()
        self.cursor.seek(self.cursor.place)

    def _play_from_here(self) -> None:
        self.app.begin_game(branching.branch(self._session, self.cursor.place))

    def handle(self, event: pygame.Event) -> None:
        self._scrubbing &= event.type != pygame.MOUSEBUTTONUP
        if event.type == pygame.MOUSEMOTION and self._scrubbing:
            self._scrub()
        elif event.type == pygame.KEYDOWN and event.key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self._board_input.pan(event.key, self.ui.scale)
        elif event.type == pygame.KEYDOWN and not self.ui.focused and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.cursor.step(-1 if event.key == pygame.K_LEFT else 1)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.ui.focused:
            self.ui.focus = None
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_i and self._additions.presenter.has_own_dice:
            stack = self.board.stack_at(self.ui.mouse)
            sheets.show(
                self._additions.presenter,
                self.app,
                self.cursor.view,
                stack.tokens if stack and not self.cursor.playback else (),
            )
        else:
            self._board_input.handle(event, self.ui.mouse)
            super().handle(event)

    def _scrub(self) -> None:
        track = self.ui.controls["timeline"].rect
        self._scrubbing = True
        self.cursor.seek(ChanceGraph(self.reviewer, track).place_at(self.ui.mouse[0]))

    def draw(self, ui: Ui) -> None:
        layout = _layout(ui)
        ui.stage = layout.board
        self.board.resize(layout.board)
        self._chronicle.follow(self.cursor.all_events, len(self.cursor.events), self.cursor.playback)
        if self.cursor.playback:
            self.cursor.playback.draw(ui.surface)
        elif advice := self._advice_on_show():
            self._overlay.draw(ui.surface, self.cursor.view, advice[1], likely_moves=False)
        else:
            self._additions.draw_still(ui.surface, self.board, self.cursor.view)
        for strip in (layout.banner, layout.tools, layout.side):
            ui.surface.fill(theme.PANEL, strip)
        self._draw_banner(ui, layout.banner.inflate(-ui.px(12), -ui.px(12)))
        self._draw_transport(ui, layout.tools.inflate(-ui.px(12), -ui.px(10)))
        self._draw_side(ui, layout.side.inflate(-ui.px(16), -ui.px(12)))

    def _draw_banner(self, ui: Ui, space: pygame.Rect) -> None:
        half, view = self.cursor.halves[self.cursor.showing], self.cursor.view
        panel(ui, plate := cut_left(space, ui.px(310), ui.px(12)), _SIDES[half.side], None)
        label(ui, plate, half_name(half), Style(20, theme.INK, Face.HEADING, "centre"))
        words = cut_left(space, space.width - ui.px(210))
        if self._advice_on_show():
            label(ui, words, "The map shows a better plan. Space plays what really happened.", Style(14.5, theme.GOOD))
        else:
            label(ui, words, view.ending.text if view.ending else _KEYS, Style(14.5))
        census = f"{len(view.crew)} crew, {wording.counted(len(view.monsters), 'monster')}"
        label(ui, space, census, Style(18, theme.TEXT, Face.HEADING, "right"))

    def _draw_transport(self, ui: Ui, space: pygame.Rect) -> None:
        cursor, gap = self.cursor, ui.px(5)
        for key, icon, action, hotkey, tip in (
            ("start", "undo", partial(cursor.seek, 0), pygame.K_HOME, "To the start"),
            ("previous", "chevron_left", partial(cursor.step, -1), None, "Back half a turn  [Left]"),
            ("play", "pause" if cursor.playing else "play", cursor.toggle, pygame.K_SPACE, "Play or pause"),
            ("next", "chevron_right", partial(cursor.step, 1), None, "On half a turn  [Right]"),
            ("end", "skip", partial(cursor.seek, cursor.last), pygame.K_END, "To the end"),
            ("out", "minus", partial(self._board_input.zoom, -1), pygame.K_MINUS, "Zoom out"),
            ("in", "plus", partial(self._board_input.zoom, 1), pygame.K_EQUALS, "Zoom in, then drag to pan"),
        ):
            box, fill = (
                cut_left(space, ui.px(64 if key == "play" else 34), gap),
                theme.ACCENT if key == "play" else None,
            )
            box = box.inflate(0, ui.px(34) - box.height)
            button(ui, box, "", action, key=key, icon=icon, hotkey=hotkey, tip=tip, fill=fill)
        self._draw_timeline(ui, space.inflate(-ui.px(20), -ui.px(6)))

    def _draw_timeline(self, ui: Ui, track: pygame.Rect) -> None:
        graph = ChanceGraph(self.reviewer, track)
        ui.add(Control("timeline", track, self._scrub, graph.tip(ui.mouse[0]), focusable=False))
        graph.draw(ui, 8)
        graph.mark(ui, self.cursor.showing)

    def _draw_review(self, ui: Ui, space: pygame.Rect) -> None:
        """Of the half that is being played, or that comes next."""
        reviewer, at = self.reviewer, self.cursor.place + 1
        if not reviewer.has_curve:
            return
        now = f"The crew's chance: {percent(reviewer.chances[at - 1])}"
        label(ui, cut_top(space, ui.px(28)), now, Style(20, theme.INFO, Face.HEADING))
        if at > self.cursor.last:
            return
        after, half = reviewer.chances[at], reviewer.halves.get(at)
        story = reviewer.headline(self._additions.presenter, at)
        label(
            ui,
            cut_top(space, ui.px(60)),
            f"Next comes {story[0].lower()}{story[1:]}.",
            Style(15, theme.TEXT, Face.BOLD),
        )
        figures = f"It goes to {percent(after)}. {f'{report.split(half)}.' if half else ''}"
        label(ui, cut_top(space, ui.px(40), ui.px(4)), figures, NOTE)
        if half and half.better:
            fill, tip = theme.GOOD if self._advice_on_show() else None, "Show or hide that plan on the map"
            text = report.better_by(half)
            button(
                ui, space, text, self._toggle_advice, key="better", icon="bulb", fill=fill, tip=tip, hotkey=pygame.K_b
            )
        elif half and half.missed:
            label(ui, space, f"{report.better_by(half)}: play on.", Style(14, theme.GOOD))
        elif not reviewer.failed:
            found = "No clearly better plan was found." if at in reviewer.searched else "Looking for a better plan…"
            label(ui, space, found, NOTE)

    def _draw_side(self, ui: Ui, space: pygame.Rect) -> None:
        app, gap, events = self.app, ui.px(6), self.cursor.events
        if len(events) != self._log[0]:
            self._log = len(events), tabs.log(self._additions.presenter, events, self.cursor.view, self._session.dealt)
        label(ui, cut_top(space, ui.px(40), gap), "Replay", Style(30, theme.ACCENT, Face.TITLE, "centre"))
        self._draw_review(ui, cut_top(space, ui.px(164 if self.cursor.place < self.cursor.last else 28), gap))
        log = cut_top(space, space.height - ui.px(86), gap)
        if advice := self._advice_on_show():
            scroll_list(ui, log, "advice", advice[2])
        else:
            scroll_list(ui, log, "log", self._log[1], follow=True)
        speeds, line = {speed: f"{speed:g}×" for speed in SPEEDS}, cut_top(space, ui.px(34), gap)
        choice(ui, line, "Speed", speeds, app.settings.speed, lambda speed: app.configure(speed=speed))
        button(ui, cut_left(space, space.width // 3, gap), "Back", app.pop, icon="arrow_left")
        over = branching.GAME_OVER if self.reviewer.views[self.cursor.place].ending else ""
        tip = "A new game from this position, with fresh dice. This one stays as it is"
        button(ui, space, "Play from here", self._play_from_here, icon="die", tip=tip, refusal=over)


def _layout(ui: Ui) -> hud.Layout:
    """The play screen's, with room for the graph."""
    layout, more = hud.Layout.of(ui), ui.px(34)
    layout.board.height = max(1, layout.board.height - more)
    layout.tools.update(
        layout.tools.left, layout.board.bottom, layout.tools.width, ui.rect.bottom - layout.board.bottom
    )
    return layout
