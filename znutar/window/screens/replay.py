"""The replay screen."""

from functools import partial
from itertools import accumulate

import pygame

from game.engine.events import Event
from game.pieces import Side
from game.view import View
from znutar.planning.rows import Row
from znutar.session import Session
from znutar.storage.contents import HalfTurn
from znutar.storage.settings import SPEEDS
from znutar.text import wording
from znutar.window.board import Board
from znutar.window.play import hud, sheets, tabs
from znutar.window.play.board_input import ARROWS, BoardInput
from znutar.window.playback import Director, Playback
from znutar.window.screens.extension import GameWindow, LevelAdditions
from znutar.window.screens.page import Page, cut_left
from znutar.window.toolkit import theme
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
        self._events = [event for half in self.halves for event in half.events]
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
        return self._events[: self._ends[self.place] + (self.playback.shown if self.playback else 0)]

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
    def __init__(self, app: GameWindow, session: Session) -> None:
        super().__init__(app)
        self.game, self._additions = session.view, app.additions_of(session.view.level)
        self.board = Board(session.blueprint.deck, session.view.level.ship, hud.Layout.of(self.ui).board)
        self.director = Director(self.board, app.sounds, lambda: app.settings)
        self.cursor = ReplayCursor(self._additions, session, self.director)
        self._board_input = BoardInput(self.board, lambda area, pieces: None)
        self._scrubbing = False
        self._log: tuple[int, list[Row]] = (-1, [])

    def update(self, seconds: float) -> None:
        self.cursor.update(seconds)
        self.director.update(seconds, resting=not (self.cursor.playing or self.cursor.playback))

    @property
    def busy(self) -> bool:
        return self.cursor.playing or self.director.busy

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
        self.cursor.seek((self.ui.mouse[0] - track.left) * len(self.cursor.halves) // max(1, track.width))

    def draw(self, ui: Ui) -> None:
        layout = hud.Layout.of(ui)
        ui.stage = layout.board
        self.board.resize(layout.board)
        if self.cursor.playback:
            self.cursor.playback.draw(ui.surface)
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
        label(ui, plate, _name(half), Style(20, theme.INK, Face.HEADING, "centre"))
        words = cut_left(space, space.width - ui.px(210))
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
            button(ui, box, "", action, key=key, icon=icon, hotkey=hotkey, tip=tip, fill=fill)
        self._draw_timeline(ui, space.inflate(-ui.px(16), 0))

    def _draw_timeline(self, ui: Ui, track: pygame.Rect) -> None:
        """A block for each half, in its side's colour."""
        ui.add(Control("timeline", track, self._scrub, focusable=False))
        width = track.width / len(self.cursor.halves)
        for place, half in enumerate(self.cursor.halves):
            block = pygame.FRect(track.left + place * width, track.top, max(1, width - min(2, width / 4)), track.height)
            colour = theme.mix(_SIDES[half.side], theme.PANEL, 0.65 * (place > self.cursor.showing))
            ui.surface.fill(colour, block if place == self.cursor.showing else block.inflate(0, -ui.px(18)))

    def _draw_side(self, ui: Ui, space: pygame.Rect) -> None:
        app, gap, events = self.app, ui.px(6), self.cursor.events
        if len(events) != self._log[0]:
            self._log = len(events), tabs.log(self._additions.presenter, events, self.cursor.view)
        label(ui, cut_top(space, ui.px(40), gap), "Replay", Style(30, theme.ACCENT, Face.TITLE, "centre"))
        log = cut_top(space, space.height - ui.px(86), gap)
        scroll_list(ui, log, "log", self._log[1], follow=True)
        speeds, line = {speed: f"{speed:g}×" for speed in SPEEDS}, cut_top(space, ui.px(34), gap)
        choice(ui, line, "Speed", speeds, app.settings.speed, lambda speed: app.configure(speed=speed))
        button(ui, space, "Back", app.pop, icon="arrow_left")


def _name(half: HalfTurn) -> str:
    when = f"Turn {half.turn}" if half.turn else "Set-up"
    return f"{when}: the {half.side}" if half.side else when
