"""The play screen with a coach, whose ring and arrow show what to click, and the ways into and out of it."""

import math
from functools import partial

import pygame

import levels
from game.decisions import Growth
from game.model.endings import Result
from znutar.planning.rows import Row
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.play.side_panel import Tab
from znutar.window.screens import game, missions, records
from znutar.window.screens.choices import FIRST_OPPONENT
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import back_to_title
from znutar.window.screens.rules import show_rules
from znutar.window.screens.tutorial import practice_game
from znutar.window.screens.tutorial.coach import Coach
from znutar.window.screens.tutorial.lessons import Note
from znutar.window.toolkit import theme
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Ui
from znutar.window.toolkit.widgets.ui import Action

NEXT_LEVEL = "skirmish"
"""The real game that the tutorial leads into, once every mission is won."""

_WELCOME = (
    Row(
        "Green things are loose on your ship", "They grow, they lay Eggs, and they eat crew.", "", ("monster", "adult")
    ),
    Row("Kill every one of them to win", "You command four of the crew.", "", ("crew", "captain")),
    Row("Follow the pink arrow", "The note at the top right says why. Or do it your own way!", "", ("icon", "bulb")),
)
_PINK = (255, 64, 170)  # Red, yellow and blue already mean something on the map.
_BOBS_FOR = 4 * math.pi / 5
"""Seconds: two whole bobs, so that it comes to rest without a jump."""
_DOWN_ARROW = ((0, 0), (-13, -15), (-5, -15), (-5, -29), (5, -29), (5, -15), (13, -15))


def start(app: GameWindow) -> None:
    back_to_title(app)
    app.push(TutorialScene(app))
    app.push(Dialog(app, "Welcome aboard the Znutar", _WELCOME, [("Let's go", lambda: None)], width=520))


class TutorialScene(PlayScene):
    """It is never autosaved."""

    app: GameWindow

    def __init__(self, app: GameWindow) -> None:
        session = practice_game.new_session()
        super().__init__(app, app.additions_of(session.view.level), session, None)
        self.tutor = Coach(self)
        self._bobbing = 0.0
        """Seconds until the pointer comes to rest."""
        self._pointed_out: Note | None = None
        self.show_result = self._farewell
        self.menu_extras = [
            Row("Rules (F1)", picture=("icon", "book"), action=partial(show_rules, app)),
            Row("Start the tutorial again", picture=("icon", "undo"), action=partial(start, app)),
            Row("Back to the title", picture=("icon", "arrow_left"), action=partial(back_to_title, app)),
        ]
        self.controller.update()  # Or the banner behind the welcome would say that the AI is thinking.

    def note(self) -> str:
        return self.tutor.note.text

    @property
    def busy(self) -> bool:
        return super().busy or self._bobbing > 0

    def update(self, seconds: float) -> None:
        self._bobbing = max(0, self._bobbing - seconds)
        self.tutor.watch()
        controller, waiting = self.controller, self.controller.session.waiting
        growing = waiting and waiting[1] is Growth and not controller.thinking
        if growing and (stage := practice_game.stage_to_grow(controller.session.view)):
            controller.submit(controller.session.sender(None), Growth(stage))
        super().update(seconds)
        if (note := self.tutor.note) != self._pointed_out:
            self._pointed_out = note
            self._bobbing = 0 if self.app.settings.reduced_motion else _BOBS_FOR

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self is self.app.scene and (target := locate(self, self.tutor.note)):
            _draw_pointer(self, target, self._bobbing)

    def _farewell(self) -> None:
        app, view = self.app, self.controller.session.view
        assert view.ending
        mission = missions.up_next(records.recall()[0].games)
        onward = f"mission {mission.mission}, {mission.title}" if mission else "a ten-minute game on a small ship"
        buttons: list[tuple[str, Action]] = [
            ("Play a real game", partial(self._play_for_real, mission)),
            ("Back to the title", partial(back_to_title, app)),
        ]
        if view.result is Result.CREW:
            title, first = "Well done! The ship is saved", Row(f"Next: {onward}.")
        else:
            title, first = "Not this time", Row(view.ending.text)
            buttons.insert(0, ("Try again", partial(start, app)))
        rows = [
            first,
            Row("Weapons change every game", "Try them early. The Weapons page keeps notes.", "", ("weapon", "pistol")),
            Row("Gang up, and be quick", "The monsters grow every turn. F1 has the rules.", "", ("monster", "egg")),
        ]
        app.push(Dialog(app, title, rows, buttons, width=560))

    def _play_for_real(self, mission: levels.Listing | None) -> None:
        if mission:
            back_to_title(self.app)
            missions.brief(self.app, mission.name)
        else:
            game.begin(self.app, Session.new(levels.load(NEXT_LEVEL), Seats.of(monsters=FIRST_OPPONENT)))


def locate(scene: PlayScene, note: Note) -> pygame.Rect | None:
    """Where to click, going by the last frame. If that is out of sight, it is the button that brings it back."""
    board, controls = scene.board, scene.ui.controls
    if note.piece or (note.spot and note.spot.kind == "area"):
        card = next((cell for cell in scene.close_up.cells if note.piece in cell.keys), None)
        stack = card or (board.stack_of(note.piece) if note.piece else None)
        rect = board.area_rect(note.spot.name) if note.spot else stack.rect if stack else None
        if rect and not card and scene.close_up.covers(rect.center):
            return controls["close"].rect
        if rect is None or board.camera.viewport.collidepoint(rect.center):
            return rect
        return next((control.rect for control in controls.values() if control.hotkey == pygame.K_0), None)
    if not note.spot:
        return None
    key = note.spot.name
    if note.spot.kind == "row" and scene.planner:
        rows = (f"{Tab.ORDERS}:{n}" for n, row in enumerate(scene.planner.rows()) if row.text.startswith(key))
        key = next(rows, "") if scene.side.tab is Tab.ORDERS else Tab.ORDERS
    return controls[key].rect if key in controls else None


def _draw_pointer(scene: PlayScene, target: pygame.Rect, seconds: float) -> None:
    ui = scene.ui
    # An area's name lies just outside its space for pieces, so on the map a wide ring keeps inside.
    on_map = scene.board.camera.viewport.collidepoint(target.center)
    margin = ui.px(-8 if on_map and target.width != target.height else 8)
    ring = target.inflate(margin, margin)
    pygame.draw.rect(ui.surface, theme.INK, ring.inflate(ui.px(2), ui.px(2)), ui.px(5), ui.px(10))
    pygame.draw.rect(ui.surface, _PINK, ring, ui.px(3), ui.px(9))
    below, left, right, above = (ring.midbottom, 180), (ring.midleft, -90), (ring.midright, 90), (ring.midtop, 0)
    if on_map:
        tip, turn = min(below, left, right, above, key=lambda side: _hidden(scene, _arrow(ui, side[0], side[1], 6)))
    else:
        tip, turn = above if ring.top > scene.board.camera.viewport.bottom - ui.px(30) else left
    arrow = _arrow(ui, tip, turn, 6 + 4 * math.sin(5 * seconds))
    pygame.draw.polygon(ui.surface, _PINK, arrow)
    pygame.draw.polygon(ui.surface, theme.INK, arrow, ui.px(2))


def _arrow(ui: Ui, tip: tuple[int, int], turn: int, gap: float) -> list[pygame.Vector2]:
    return [pygame.Vector2(x, y - gap).rotate(turn) * ui.scale + tip for x, y in _DOWN_ARROW]


def _hidden(scene: PlayScene, arrow: list[pygame.Vector2]) -> int:
    """How much of the pieces an arrow would cover."""
    box = pygame.Rect(arrow[0], (1, 1)).unionall([pygame.Rect(corner, (1, 1)) for corner in arrow])
    return sum(math.prod(box.clip(stack.rect).size) for stack in scene.board.stacks)
