"""The play screen: it joins the controller, the board and the panels, and routes the input."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.decisions import Deployment
from game.engine.events import HalfBegan
from game.pieces import AreaId, CrewId, Player, Side
from game.view import View
from userinput.errors import InputError
from znutar.planning import CrewPlanner, Marks, OrdersPlanner, Planner
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, tokens_of
from znutar.session import Session
from znutar.window.board import Board
from znutar.window.play import dialogs, hud, picking, sheets
from znutar.window.play.board_input import ARROWS, BoardInput
from znutar.window.play.controller import Controller
from znutar.window.play.extension import PlayAdditions
from znutar.window.play.magnifier import Magnifier
from znutar.window.play.plan_overlay import PlanOverlay
from znutar.window.play.questions import QuestionDialog
from znutar.window.play.side_panel import SidePanel, Tab
from znutar.window.playback import Playback
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.widgets import Ui
from znutar.window.toolkit.widgets.ui import ENTER, Action


class PlayScene(Scene):
    """It autosaves to `path`, if there is one."""

    def __init__(self, app: App, additions: PlayAdditions, session: Session, path: Path | None) -> None:
        super().__init__(app)
        warn = partial(app.toasts.show, fill=theme.DANGER)
        self.controller = Controller(additions, session, path, app.thinker, app.forecaster, warn)
        self.additions = additions
        self.board = Board(session.blueprint.deck, session.view.level.ship, hud.Layout.of(self.ui).board)
        self.board_input = BoardInput(self.board, self.click)
        self.magnifier = Magnifier(self.board, self.click)
        self.side = SidePanel(self)
        self.playback: Playback | None = None
        self.menu_extras: list[Row] = []
        self.show_result: Action = lambda: None
        """Called once when the game has ended, and again by the Result button."""
        self.events_shown = len(self.controller.events)
        self._events_before = 0
        self._threats_on = {True: True, False: False}  # By whether the crew are deploying.
        self._offered: set[Player] = set()
        self._result_shown = False
        self._plan_overlay = PlanOverlay(additions, self.board)
        self._marked: tuple[Hashable, Marks] = None, Marks([])

    # What is on show

    @property
    def view(self) -> View:
        """The position as shown, which lags behind the game's during a playback."""
        if self.playback:
            return self.playback.view
        return self.controller.steps[0].before if self.controller.steps else self.controller.session.view

    @property
    def planner(self) -> Planner | None:
        """The planner, if it may take input now."""
        return None if self.controller.thinking else self.controller.planner

    @property
    def moment(self) -> Hashable:
        """Changes whenever what is on show may have, so that it is not worked out every frame."""
        planner, planning = self.controller.planner, self.controller.session.planning
        plan = planner and (planner, planner.seat, planner.selected, repr(planning), self.app.forecaster.arrivals)
        return id(self.view), self.events_shown, plan

    @property
    def marks(self) -> Marks:
        if (moment := self.moment) != self._marked[0]:
            self.app.forecaster.drop_requests()
            planner = self.controller.planner
            self._marked = moment, planner.marks() if planner else Marks(tokens_of(self.additions.presenter, self.view))
        return self._marked[1]

    @property
    def _deploying(self) -> bool:
        return (self.controller.session.waiting or (None, None))[1] is Deployment

    @property
    def shows_threats(self) -> bool:
        return self._threats_on[self._deploying]

    @property
    def acting_side(self) -> Side | None:
        """Whose half-turn is being shown. None during the set-up."""
        shown = reversed(self.controller.events[: self.events_shown])
        return next((event.side for event in shown if isinstance(event, HalfBegan)), None)

    def note(self) -> str:
        """Advice to show at the top of the side panel."""
        return ""

    def pointed_at(self) -> tuple[AreaId, Sequence[Token]] | None:
        """The area and the pieces under the mouse, or at the keyboard's cursor."""
        ui, board = self.ui, self.board
        if self.playback or self is not self.app.scene or self.additions.wrecked(self.view):
            return None
        if self.magnifier.area and self.magnifier.covers(ui.mouse):
            return self.magnifier.area, self.magnifier.pieces_at(ui.mouse)
        if not ui.by_keyboard and (stack := board.stack_at(ui.mouse)):
            return stack.area, stack.tokens
        area = self.board_input.cursor if ui.by_keyboard else board.area_at(ui.mouse)
        return (area, self.pieces_in(area)) if area else None

    def pieces_in(self, area: AreaId) -> list[Token]:
        return [token for token in self.marks.tokens if token.area == area]

    def draw(self, ui: Ui) -> None:
        layout = hud.Layout.of(ui)
        ui.stage = layout.board
        self.board.resize(layout.board)
        if self.playback:
            self.playback.draw(ui.surface)
        else:
            hold = self.marks.rough and self.app.forecaster.imminent
            self._plan_overlay.draw(ui.surface, self.view, self.marks, threats=self.shows_threats, hold=hold)
            if pointed := self.pointed_at():
                self._plan_overlay.point_at(ui.surface, pointed[0])
            self.magnifier.draw(ui, self.marks)
        hud.banner(ui, layout.banner, self)
        self.side.draw(ui, layout.side)
        hud.tools(ui, layout.tools, self)

    # Time

    def update(self, seconds: float) -> None:
        controller = self.controller
        self.magnifier.update(seconds)
        if self.playback or self.additions.wrecked(self.view):
            self.magnifier.close()
        if self.playback:
            self.playback.update(0 if controller.paused else seconds * self.app.settings.speed)
            self.events_shown = self._events_before + self.playback.shown
            if not self.playback.done:
                return
            self.playback = None
        if not controller.steps or controller.gathering:
            controller.update()
        if controller.gathering:
            return
        if controller.steps:
            before, events, after = controller.steps.pop(0)
            self._events_before, self.board_input.cursor = self.events_shown, None
            self.playback = Playback(self.additions, self.board, before, events, after, self.app.sounds)
        else:
            self._interrupt()

    def _interrupt(self) -> None:
        """Open a dialog, if the game calls for one."""
        app, controller, view = self.app, self.controller, self.view
        if controller.trouble:
            app.push(dialogs.trouble(app, controller))
        elif view.ending and not self._result_shown:
            self._result_shown = True
            self.show_result()
        elif view.question and controller.planner:
            asked = view.crew.get(view.question.crew or "")
            if asked:
                self.board.reveal(asked.area)
            answer = partial(controller.submit, controller.planner.sender)
            own = next(filter(None, (it.ask(app, view, answer) for it in self.additions.extensions)), None)
            spot = self.board.area_rect(asked.area) if asked else None
            app.push(own or QuestionDialog(app, controller, view.question, answer, spot))
        elif not view.ending:
            self._offered &= set(controller.players_without_crew)
            if player := next(
                (player for player in controller.players_without_crew if player not in self._offered), None
            ):
                self._offered.add(player)
                app.push(dialogs.second_chance(app, controller, player))

    def leave(self) -> None:
        self.controller.autosave(last=True)

    # Input

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and not self.ui.focused and self._board_key(event):
            self.ui.by_keyboard = True
            self.magnifier.close()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.ui.focus = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and self.planner:
            self.planner.deselect()
        else:
            before = self.planner and self.planner.selected
            if not self.magnifier.handle(event, self.ui.mouse) and not self.ui.handle(event):
                self.board_input.handle(event, self.ui.mouse)
            if self.planner and self.planner.selected not in (before, ()):
                self._follow_selection()

    def _board_key(self, event: pygame.Event) -> bool:
        key, cursor, planner = event.key, self.board_input.cursor, self.planner
        if key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self.board_input.pan(key, self.ui.scale)
        elif key in ARROWS:
            self.board_input.step_cursor(ARROWS[key])
        elif key in (*ENTER, pygame.K_SPACE) and self.playback:
            self.skip()
        elif key in ENTER and cursor:
            self.click(cursor, ())
        elif key == pygame.K_SPACE and cursor:
            self.app.push(picking.piece_list(self.app, self, cursor, self.pieces_in(cursor), self.click))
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
        self.side.tab = Tab.ORDERS
        if picked := [token for token in self.marks.tokens if token.selected]:
            self.board_input.point_at(picked[0].area)

    def click(self, area: AreaId, pieces: Sequence[Token]) -> None:
        if self.playback:
            self.skip()
        elif self.planner and self.planner.click(area, pieces):
            self.app.sounds.play("select")
        else:
            self.app.push(picking.piece_list(self.app, self, area, pieces or self.pieces_in(area), self.click))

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
        self.controller.ready()
        if (planner := self.planner) and planner.seat:
            name = self.controller.session.seats.player(planner.seat).name
            self.app.toasts.show(f"Over to {name}", theme.player(planner.seat - 1).fill)

    def take_seat(self, player: Player) -> None:
        if player in self.controller.players_without_crew and not self.controller.session.view.ending:
            self.app.push(dialogs.second_chance(self.app, self.controller, player))
        elif isinstance(self.planner, CrewPlanner):
            self.planner.take_turn(player)
        else:
            raise InputError("the crew have nothing to decide just now")

    def show_crew(self, crew: CrewId) -> None:
        if area := next((token.area for token in self.marks.tokens if token.art == crew), None):
            self.board_input.point_at(area)
        if isinstance(self.planner, CrewPlanner):
            self.planner.select([crew])

    def show_sheet(self) -> None:
        """Of what is pointed at, or else of what is picked."""
        picked = [token for token in self.marks.tokens if token.selected]
        pointed = self.pointed_at()
        hovered = self.magnifier.pieces_at(self.ui.mouse) if self.magnifier.covers(self.ui.mouse) else None
        if not hovered and (stack := pointed and self.board.stack_at(self.ui.mouse)):
            hovered = stack.tokens
        sheets.show(self.additions.presenter, self.app, self.view, hovered or picked or (pointed[1] if pointed else ()))

    def skip(self) -> None:
        if self.playback:
            self.playback.skip()

    def toggle_threats(self) -> None:
        self._threats_on[self._deploying] ^= True

    def open_menu(self) -> None:
        self.app.push(dialogs.menu(self.app, self.controller, self.menu_extras))
