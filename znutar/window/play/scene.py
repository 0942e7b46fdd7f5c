"""The play screen: it joins the controller, the board and the panels, and routes the input."""

from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.engine.events import HalfBegan
from game.pieces import AreaId, CrewId, Player, Side
from game.view import View
from userinput.errors import InputError
from znutar.planning import CrewPlanner, Marks, OrdersPlanner, Planner
from znutar.planning.marks import Preview
from znutar.planning.rows import Row
from znutar.planning.tokens import Token, tokens_of
from znutar.session import Session
from znutar.window.board import Board
from znutar.window.play import dialogs, hud, notes, picking, players_menu, sheets
from znutar.window.play.board_input import ARROWS, BoardInput
from znutar.window.play.close_up import CloseUp
from znutar.window.play.controller import Controller
from znutar.window.play.extension import PlayAdditions
from znutar.window.play.interruptions import Interruptions
from znutar.window.play.plan_overlay import PlanOverlay
from znutar.window.play.recaps import Recaps
from znutar.window.play.side_panel import SidePanel, Tab
from znutar.window.play.tips import TipGiver
from znutar.window.play.turn_ending import TurnEnding
from znutar.window.playback import Chronicle, Director, Playback, mood_of
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App, Scene
from znutar.window.toolkit.keys import Command
from znutar.window.toolkit.music import Mood
from znutar.window.toolkit.widgets import Ui
from znutar.window.toolkit.widgets.ui import Action

_SKIP_KEYS = pygame.K_RETURN, pygame.K_SPACE


class PlayScene(Scene):
    """It autosaves to `path`, if there is one."""

    def __init__(self, app: App, additions: PlayAdditions, session: Session, path: Path | None) -> None:
        super().__init__(app)
        warn = partial(app.toasts.show, fill=theme.DANGER)
        self.controller = Controller(additions, session, path, app.thinker, app.forecaster, warn)
        self.additions = additions
        self.board = Board(session.blueprint.deck, session.view.level.ship, hud.Layout.of(self.ui).board)
        self.board_input = BoardInput(self.board, self.click)
        self.close_up = CloseUp(self, self.click)
        self.side = SidePanel(self)
        self.director = Director(self.board, app.sounds, lambda: app.settings)
        self._chronicle = Chronicle(additions.presenter, session.view.level, self.director)
        self.playback: Playback | None = None
        self.tips: TipGiver | None = None
        self.menu_extras: list[Row] = []
        self.show_result: Action = lambda: None
        """Called once when the game has ended, and again by the Result button."""
        self.events_shown = len(self.controller.events)
        self._events_before = self._kills_before_playback = 0
        self.shows_likely_moves = True
        self.recap: list[Row] = []
        """Of the turn just played. It stays until the next click or key."""
        self._recaps = Recaps(self.controller)
        self._ending = TurnEnding(app, self.controller)
        self._previewed: tuple[Hashable, Preview | None] = None, None
        self._interruptions = Interruptions(app, additions, self.controller, self.board)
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
    def kills_before(self) -> int:
        """How many kills were made before the steps that are being shown."""
        return self._kills_before_playback if self.playback else len(self.view.kills)

    @property
    def planner(self) -> Planner | None:
        """The planner, if it may take input now."""
        return None if self.controller.thinking else self.controller.planner

    @property
    def moment(self) -> Hashable:
        """Changes whenever what is on show may have, so that it is not worked out every frame."""
        return (
            (id(self.view), self.controller.session.revision),
            self.events_shown,
            self._plan,
            self.app.forecaster.arrivals,
        )

    @property
    def _plan(self) -> Hashable:
        planner = self.controller.planner
        return planner and (planner, planner.seat, planner.selected, repr(self.controller.session.planning))

    @property
    def mood(self) -> Mood:
        return mood_of(self.view)

    @property
    def busy(self) -> bool:
        is_over = self.view.ending and self._interruptions.result_shown
        waits_for_a_person = self.planner or self.controller.paused or is_over
        playing = not self.controller.paused if self.playback else self.controller.steps
        return bool(
            playing or self.finishing or self.director.busy or self.director.bubble.line or not waits_for_a_person
        )

    @property
    def click_meaning(self) -> Hashable:
        return self.playback is None

    @property
    def finishing(self) -> bool:
        return self._ending.checking

    @property
    def marks(self) -> Marks:
        if (moment := self.moment) != self._marked[0]:
            self.app.forecaster.drop_requests()
            planner = self.controller.planner
            self._marked = moment, planner.marks() if planner else Marks(tokens_of(self.additions.presenter, self.view))
            self._marked[1].in_turn = planner.seat if planner else None
        return self._marked[1]

    @property
    def preview(self) -> Preview | None:
        """What a click would do where the player points."""
        ui, pointed = self.ui, self.pointed_at()
        if not (pointed and self.planner):
            return None
        pieces = self._pieces_under_mouse() if not ui.by_keyboard else ()
        if self.close_up.covers(ui.mouse) and not pieces:
            return None
        if (question := (self.moment, pointed[0], tuple(pieces))) != self._previewed[0]:
            self._previewed = question, self.planner.preview(pointed[0], pieces)
        return self._previewed[1]

    def _pieces_under_mouse(self) -> Sequence[Token]:
        if self.close_up.covers(self.ui.mouse):
            return self.close_up.pieces_at(self.ui.mouse)
        return stack.tokens if (stack := self.board.stack_at(self.ui.mouse)) else ()

    @property
    def acting_side(self) -> Side | None:
        """Whose half-turn is being shown. None during the set-up."""
        shown = reversed(self.controller.events[: self.events_shown])
        return next((event.side for event in shown if isinstance(event, HalfBegan)), None)

    def note(self) -> str:
        """Advice to show at the top of the side panel."""
        return self.tips.tip(self.view) if self.tips and self.controller.planner and not self.playback else ""

    def pointed_at(self) -> tuple[AreaId, Sequence[Token]] | None:
        """The area and the pieces under the mouse, or at the keyboard's cursor."""
        ui, board = self.ui, self.board
        if self.playback or board.camera.stretched or self is not self.app.scene or self.additions.wrecked(self.view):
            return None
        if self.close_up.area and self.close_up.covers(ui.mouse) and not ui.by_keyboard:
            return self.close_up.area, self.close_up.pieces_at(ui.mouse)
        if not ui.by_keyboard and (stack := board.stack_at(ui.mouse)):
            return stack.area, stack.tokens
        area = self.board_input.cursor if ui.by_keyboard else board.area_at(ui.mouse)
        return (area, self.pieces_in(area)) if area else None

    def pieces_in(self, area: AreaId) -> list[Token]:
        return [token for token in self.marks.badged if token.area == area]

    def draw(self, ui: Ui) -> None:
        layout = hud.Layout.of(ui)
        ui.stage = layout.board
        self.board.resize(layout.board)
        self._chronicle.follow(self.controller.events, self.events_shown, self.playback)
        if self.playback:
            self.playback.draw(ui.surface)
        else:
            self._draw_plan(ui)
        hud.banner(ui, layout.banner, self)
        self.side.draw(ui, layout.side)
        hud.tools(ui, layout.tools, self)

    def _draw_plan(self, ui: Ui) -> None:
        with self.board.camera.lens(ui.surface):
            self._plan_overlay.draw(ui.surface, self.view, self.marks, likely_moves=self.shows_likely_moves)
        if self.board.camera.stretched:
            return
        preview = self.preview
        if pointed := self.pointed_at():
            self._plan_overlay.point_at(ui.surface, pointed[0], preview)
        self.director.bubble.draw(ui.surface, self.view)
        self.close_up.draw(ui)
        if preview:
            beside = self.close_up.rect if self.close_up.covers(ui.mouse) else self.board.area_rect(preview.area)
            notes.draw_preview(ui, self.board, preview, beside)

    # Time

    def update(self, seconds: float) -> None:
        controller = self.controller
        self._play_on(seconds)
        if isinstance(controller.planner, CrewPlanner) and not controller.thinking:
            controller.planner.share(self.app.settings.shared_orders)
        waits = controller.planner or controller.paused or controller.trouble or self.view.ending
        idle = not (self.playback or controller.steps or controller.gathering)
        self.director.update(seconds, resting=idle and bool(waits) and not self.view.question)
        # A dialog stops this screen's time, so it waits for the camera.
        if idle and not self.director.busy:
            self._interruptions.open_any(self.view, self.show_result)

    def _play_on(self, seconds: float) -> None:
        controller = self.controller
        if self.finishing:
            self._ending.go_on(self._plan)
        if self.playback:
            self.playback.update(0 if controller.paused else seconds)
            self.events_shown = self._events_before + self.playback.shown
            if not self.playback.done:
                return
            self.playback = None
        # The bots must not play on past someone who is about to be offered a way back in.
        if controller.gathering or not (controller.steps or self._interruptions.to_offer):
            controller.update()
        if controller.gathering:
            return
        if controller.steps:
            before, events, after = controller.steps.pop(0)
            self._events_before, self.board_input.cursor = self.events_shown, None
            self.recap, self._kills_before_playback = [], len(before.kills)
            self.close_up.let_go()
            self.playback = Playback(self.additions, self.director, before, events, after)
        elif (rows := self._recaps.due()) is not None:
            self.recap = rows

    def leave(self) -> None:
        self.controller.autosave(last=True)

    # Input

    def handle(self, event: pygame.Event) -> None:
        # One press too many on a key that skips the animation must not cost the recap.
        if event.type == pygame.MOUSEBUTTONDOWN or (event.type == pygame.KEYDOWN and event.key not in _SKIP_KEYS):
            self.recap = []
        # A key hands the pointing over to the keyboard's cursor, which must take up where the mouse was.
        if event.type == pygame.KEYDOWN and not self.ui.by_keyboard and (pointed := self.pointed_at()):
            self.board_input.cursor = pointed[0]
        if event.type == pygame.KEYDOWN and not self.ui.focused and self._board_key(event):
            self.ui.by_keyboard = True
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.ui.focus = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT and self.planner:
            self._put_down(self.planner)
        else:
            before = self.planner and self.planner.selected
            if not self.ui.handle(event):
                self.board_input.handle(event, self.ui.mouse)
            if self.planner and self.planner.selected not in (before, ()):
                self._follow_selection()

    def obey(self, command: Command) -> bool:
        if command is Command.SAVE:
            dialogs.save(self.app, self.controller)
        elif command is Command.QUIT:
            dialogs.leave(self.app, self.controller)
        elif command in (Command.UNDO, Command.REDO) and self is self.app.scene:
            if control := self.ui.controls.get(command.name.title()):
                self.ui.press(control)
        else:
            return False
        return True

    def _put_down(self, planner: Planner) -> None:
        planner.deselect()
        self.close_up.close()

    def _board_key(self, event: pygame.Event) -> bool:
        key, cursor, planner = event.key, self.board_input.cursor, self.planner
        if key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self.board_input.pan(key, self.ui.scale)
        elif key in ARROWS:
            self.board_input.step_cursor(ARROWS[key])
        elif key in _SKIP_KEYS and self.playback:
            self.skip()
        elif key == pygame.K_RETURN and cursor:
            self.click(cursor, ())
        elif key == pygame.K_SPACE and cursor:
            self.app.push(picking.piece_list(self.app, self, cursor, self.pieces_in(cursor), self.click))
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE) and isinstance(planner, OrdersPlanner):
            planner.cancel()
        elif key == pygame.K_ESCAPE and planner and (planner.selected or self.close_up.area):
            self._put_down(planner)
        elif key == pygame.K_ESCAPE:
            self.open_menu()
        else:
            return False
        return True

    def _follow_selection(self) -> None:
        self.side.tab = Tab.ORDERS
        if picked := [token for token in self.marks.tokens if token.selected]:
            self.board_input.point_at(picked[0].area)
            if picked[0].area != self.close_up.area:
                self.close_up.let_go()

    def click(self, area: AreaId, pieces: Sequence[Token]) -> None:
        if self.playback:
            self.skip()
        elif self.planner and self.planner.click(area, pieces):
            self.close_up.let_go()
            self.app.sounds.play("select")
        elif not self.pieces_in(area):
            self.close_up.let_go()
            raise InputError(f"there is nothing to pick in {self.board.ship.name(area)}")
        elif self.ui.by_keyboard:
            self.app.push(picking.piece_list(self.app, self, area, self.pieces_in(area), self.click))
        else:
            self.close_up.open(area)

    def fall_back(self) -> None:
        """Those picked, or else those in the area that is pointed at or brought up large."""
        if isinstance(planner := self.planner, OrdersPlanner):
            area = pointed[0] if (pointed := self.pointed_at()) else self.close_up.area
            planner.fall_back(planner.picked or (planner.to_fall_back(area) if area else []))

    def act(self, action: Action) -> None:
        """Run one of the planner's own actions."""
        if not self.planner:
            raise InputError("the AI is still thinking")
        action()

    def finish(self) -> None:
        self._ending.begin(self._plan)

    def take_seat(self, player: Player) -> None:
        controller = self.controller
        if controller.session.view.ending:
            raise InputError("the game is over")
        if player in controller.players_without_crew:
            self.app.push(players_menu.second_chance(self.app, controller, player))
        elif not controller.session.seats.player(player).is_human:
            self.app.push(players_menu.one_seat(self.app, controller, player))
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
        pieces = (pointed and self._pieces_under_mouse()) or picked or (pointed[1] if pointed else ())
        sheets.show(self.additions.presenter, self.app, self.view, pieces)

    def skip(self) -> None:
        if self.playback:
            self.playback.skip()

    def toggle_likely_moves(self) -> None:
        self.shows_likely_moves ^= True

    def open_menu(self) -> None:
        self.app.push(dialogs.menu(self.app, self.controller, self.menu_extras))
