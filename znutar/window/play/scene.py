"""The play screen: it joins the table, the board and the panels, and routes the input."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.decisions import Deployment
from game.pieces import AreaId, CrewId, Player
from game.view import View
from userinput.errors import InputError
from znutar.session import Session
from znutar.window import looks, theme
from znutar.window.app import App, Scene
from znutar.window.board import Board, Token
from znutar.window.pieces import tokens_of
from znutar.window.play import dialogs, hud, picking, sheets
from znutar.window.play.asking import QuestionDialog
from znutar.window.play.chart import Chart
from znutar.window.play.helm import ARROWS, Helm
from znutar.window.play.lens import Lens
from znutar.window.play.planners import CrewPlanner, Marks, OrdersPlanner, Planner
from znutar.window.play.side import Page, SidePanel
from znutar.window.play.table import Table
from znutar.window.playback import Playback
from znutar.window.widgets import Row, Ui
from znutar.window.widgets.ui import ENTER, Action

_PAN = 80


class PlayScene(Scene):
    """It autosaves to `path`, if there is one."""

    def __init__(self, app: App, session: Session, path: Path | None) -> None:
        super().__init__(app)
        self.table = Table(session, path, app.thinker, partial(app.toasts.show, fill=theme.DANGER))
        self.board = Board(session.blueprint.deck, session.view.level.ship, hud.Layout.of(self.ui).board)
        self.helm = Helm(self.board, self.click)
        self.lens = Lens(self.board, self.click)
        self.side = SidePanel(self)
        self.playback: Playback | None = None
        self.coach: Callable[[PlayScene], str | None] | None = None
        """Called each frame, to watch the screen. What it returns is shown as a note."""
        self.menu_extras: list[Row] = []
        self.show_result: Action = lambda: app.push(dialogs.result(app, self.table))
        self.events_shown = len(self.table.events)
        self._events_before = 0
        self._threats_on = {True: True, False: False}  # By whether the crew are deploying.
        self._offered: set[Player] = set()
        self._result_shown = False
        self._chart = Chart(self.board)
        self._marked: tuple[Hashable, Marks] = None, Marks([])

    # What is on show

    @property
    def view(self) -> View:
        """The position as shown, which lags behind the game's during a playback."""
        if self.playback:
            return self.playback.view
        return self.table.steps[0].before if self.table.steps else self.table.session.view

    @property
    def planner(self) -> Planner | None:
        """The planner, if it may take input now."""
        return None if self.table.thinking else self.table.planner

    @property
    def moment(self) -> Hashable:
        """Changes whenever what is on show may have, so that odds are not worked out every frame."""
        planner, planning = self.table.planner, self.table.session.planning
        return id(self.view), self.events_shown, planner and (planner, planner.seat, planner.selected, repr(planning))

    @property
    def marks(self) -> Marks:
        if (moment := self.moment) != self._marked[0]:
            marks = self.table.planner.marks() if self.table.planner else Marks(tokens_of(self.view))
            self._marked = moment, marks
        return self._marked[1]

    @property
    def _deploying(self) -> bool:
        return (self.table.session.waiting or (None, None))[1] is Deployment

    @property
    def shows_threats(self) -> bool:
        return self._threats_on[self._deploying]

    def pieces_in(self, area: AreaId) -> list[Token]:
        return [token for token in self.marks.tokens if token.area == area]

    def draw(self, ui: Ui) -> None:
        layout = hud.Layout.of(ui)
        ui.stage = layout.board
        self.board.resize(layout.board)
        if self.playback:
            self.playback.draw(ui.surface)
        else:
            self._chart.draw(ui.surface, self.view, self.marks, threats=self.shows_threats)
            if pointed := picking.pointed_at(self):
                self._chart.point_at(ui.surface, pointed[0])
            self.lens.draw(ui, self.marks)
        hud.banner(ui, layout.banner, self)
        self.side.draw(ui, layout.side)
        hud.tools(ui, layout.tools, self)

    # Time

    def update(self, seconds: float) -> None:
        table = self.table
        self.lens.update(seconds)
        if self.playback or looks.wrecked(self.view):
            self.lens.close()
        if self.playback:
            self.playback.update(0 if table.paused else seconds * self.app.settings.speed)
            self.events_shown = self._events_before + self.playback.shown
            if not self.playback.done:
                return
            self.playback = None
        if not table.steps or table.gathering:
            table.update()
        if table.gathering:
            return
        if table.steps:
            before, events, after = table.steps.pop(0)
            self._events_before, self.helm.cursor = self.events_shown, None
            self.playback = Playback(self.board, before, events, after, self.app.sounds)
        else:
            self._interrupt()

    def _interrupt(self) -> None:
        """Open a dialog, if the game calls for one."""
        app, table, view = self.app, self.table, self.view
        if table.trouble:
            app.push(dialogs.trouble(app, table))
        elif view.ending and not self._result_shown:
            self._result_shown = True
            self.show_result()
        elif view.question and table.planner:
            asked = view.crew.get(view.question.crew or "")
            if asked:
                self.board.reveal(asked.area)
            own = next(filter(None, (look.ask(app, table) for look in looks.of(view.level))), None)
            spot = self.board.area_rect(asked.area) if asked else None
            app.push(own or QuestionDialog(app, table, view.question, spot))
        elif not view.ending:
            self._offered &= set(table.bereft)
            if player := next((player for player in table.bereft if player not in self._offered), None):
                self._offered.add(player)
                app.push(dialogs.second_chance(app, table, player))

    def leave(self) -> None:
        self.table.autosave(last=True)

    # Input

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and not self.ui.focused and self._board_key(event):
            self.ui.by_keyboard = True
            self.lens.close()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.ui.focus = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and self.planner:
            self.planner.deselect()
        else:
            before = self.planner and self.planner.selected
            if not self.lens.handle(event, self.ui.mouse) and not self.ui.handle(event):
                self.helm.handle(event, self.ui.mouse)
            if self.planner and self.planner.selected not in (before, ()):
                self._follow_selection()

    def _board_key(self, event: pygame.Event) -> bool:
        key, cursor, planner = event.key, self.helm.cursor, self.planner
        if key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self.board.camera.pan(*(-self.ui.px(_PAN) * way for way in ARROWS[key]))
        elif key in ARROWS:
            self.helm.step_cursor(ARROWS[key])
        elif key in (*ENTER, pygame.K_SPACE) and self.playback:
            self.skip()
        elif key in ENTER and cursor:
            self.click(cursor, ())
        elif key == pygame.K_SPACE and cursor:
            picking.offer(self, cursor, self.pieces_in(cursor))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and isinstance(planner, OrdersPlanner):
            planner.cancel()
        elif key == pygame.K_ESCAPE and planner and planner.selected:
            planner.deselect()
        elif key == pygame.K_ESCAPE:
            self.open_menu()
        else:
            return False
        return True

    def _follow_selection(self) -> None:
        self.side.page = Page.ORDERS
        if picked := [token for token in self.marks.tokens if token.selected]:
            self.helm.point_at(picked[0].area)

    def click(self, area: AreaId, pieces: Sequence[Token]) -> None:
        if self.playback:
            self.skip()
        elif self.planner and self.planner.click(area, pieces):
            self.app.sounds.play("select")
        else:
            picking.offer(self, area, pieces or self.pieces_in(area))

    def act(self, action: Action) -> None:
        """Run one of the planner's own actions."""
        if not self.planner:
            raise InputError("the AI is still thinking")
        action()

    def finish(self) -> None:
        if self.planner and (cautions := self.planner.cautions()):
            self.app.push(dialogs.cautions(self.app, cautions, self._ready))
        else:
            self._ready()

    def _ready(self) -> None:
        self.app.sounds.play("ready")
        self.table.ready()
        if (planner := self.planner) and planner.seat:
            name = self.table.session.seats.player(planner.seat).name
            self.app.toasts.show(f"Over to {name}", theme.player(planner.seat - 1).fill)

    def take_seat(self, player: Player) -> None:
        if player in self.table.bereft and not self.table.session.view.ending:
            self.app.push(dialogs.second_chance(self.app, self.table, player))
        elif isinstance(self.planner, CrewPlanner):
            self.planner.take_turn(player)
        else:
            raise InputError("the crew have nothing to decide just now")

    def show_crew(self, crew: CrewId) -> None:
        if area := next((token.area for token in self.marks.tokens if token.art == crew), None):
            self.helm.point_at(area)
        if isinstance(self.planner, CrewPlanner):
            self.planner.select([crew])

    def show_sheet(self) -> None:
        """Of what is pointed at, or else of what is picked."""
        picked = [token for token in self.marks.tokens if token.selected]
        pointed = picking.pointed_at(self)
        hovered = self.lens.pieces_at(self.ui.mouse) if self.lens.covers(self.ui.mouse) else None
        if not hovered and (stack := pointed and self.board.stack_at(self.ui.mouse)):
            hovered = stack.tokens
        sheets.show(self.app, self.view, hovered or picked or (pointed[1] if pointed else ()))

    def skip(self) -> None:
        if self.playback:
            self.playback.skip()

    def toggle_threats(self) -> None:
        self._threats_on[self._deploying] ^= True

    def open_menu(self) -> None:
        self.app.push(dialogs.menu(self.app, self.table, self.menu_extras))
