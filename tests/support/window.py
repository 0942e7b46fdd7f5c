"""Drive the real window with posted events."""

import pygame

import levels
from znutar.modules import additions_of
from znutar.session import Session, autosave
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens.end import EndScene
from znutar.window.screens.extension import GameWindow
from znutar.window.toolkit.thinker import Thinker

_LONG_FRAME = 60.0
_A_LOOK = 1.0


class Driver:
    """Each gesture is followed by a frame in which no time passes. Before a click, the player looks at the screen."""

    def __init__(self, size=(1280, 720)) -> None:
        self.app = GameWindow(additions_of, size, Thinker(inline=True))
        self.app.review_think = 0.001
        pygame.event.clear()

    def switch(self, scene) -> None:
        self.app.quit()
        self.app.push(scene)

    def post(self, kind: int, **fields) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def frame(self, seconds: float = 0.0) -> None:
        self.app.frame(seconds)

    def click(self, point, button: int = pygame.BUTTON_LEFT) -> None:
        self.app.refresh()
        self.app.click_guard.update(_A_LOOK)
        self.click_at_once(point, button)

    def click_at_once(self, point, button: int = pygame.BUTTON_LEFT) -> None:
        point = round(point[0]), round(point[1])
        self.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEBUTTONDOWN, pos=point, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=point, button=button)
        self.frame()

    def key(self, *keys: int | str, mod: int = 0) -> None:
        for key in keys:
            self.post(pygame.KEYDOWN, key=ord(key) if isinstance(key, str) else key, mod=mod)
            self.frame()

    def type(self, text: str) -> None:
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def press(self, key: str) -> None:
        """Click the control with this key, which is a button's text unless it was given another."""
        self.click(self.app.scene.ui.controls[key].rect.center)

    def choose(self, text: str) -> None:
        """Click the first row of the open dialog that starts with `text`."""
        self.press(f"rows:{next(n for n, row in enumerate(self.app.scene.rows) if row.text.startswith(text))}")

    @property
    def dialog(self) -> str | None:
        return getattr(self.app.scene, "title", None)

    @property
    def toast(self) -> str:
        return self.app.toasts.text


class PlayDriver(Driver):
    def start(self, blueprint=None, seed: int = 1, **seats) -> "PlayDriver":
        return self.open(Session.new(blueprint or levels.load(), Seats.of(**seats), seed))

    def open(self, session: Session, path=None) -> "PlayDriver":
        self.session = session
        self.scene = PlayScene(self.app, additions_of(session.view.level), session, path or autosave.new_path())
        self.scene.show_result = lambda: self.app.push(EndScene(self.app, session, print))
        self.switch(self.scene)
        self.settle()
        return self

    def settle(self) -> None:
        """Let time pass until a person is wanted."""
        for _ in range(500):
            self.frame(_LONG_FRAME)
            if self.app.scene is not self.scene or (self.scene.planner and not self.scene.playback):
                return
            if self.session.view.ending and not self.scene.playback:
                return
        raise AssertionError("the game is stuck")

    def submit(self, decision) -> None:
        self.scene.controller.submit(self.scene.controller.session.everyone(), decision)

    def click_piece(self, kind: str, name) -> None:
        """On its card, if its area is up large or comes up so."""

        def card():
            return next((cell for cell in self.scene.close_up.cells if (kind, name) in cell.keys), None)

        if not card():
            before = self.scene.moment[:-1], self.toast
            self.click(self.scene.board.stack_of((kind, name)).rect.center)
            if before != (self.scene.moment[:-1], self.toast):
                return
        if cell := card():
            self.click(cell.rect.center)

    def point_at(self, point) -> None:
        self.post(pygame.MOUSEMOTION, pos=(round(point[0]), round(point[1])), rel=(0, 0), buttons=(0, 0, 0))
        self.frame()

    def click_area(self, area: str) -> None:
        """On a spot of bare floor."""
        board = self.scene.board
        space = board.area_rect(area).inflate(20, 40)
        spots = ((x, y) for y in range(space.top, space.bottom, 4) for x in range(space.left, space.right, 4))
        self.click(next(spot for spot in spots if board.area_at(spot) == area and not board.stack_at(spot)))

    def option(self, text: str) -> None:
        """Click the first row of the orders page that starts with `text`."""
        rows = self.scene.planner.rows()
        self.press(f"Orders:{next(n for n, row in enumerate(rows) if row.action and row.text.startswith(text))}")
