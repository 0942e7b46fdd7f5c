"""The window, its stack of scenes, and the frame loop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import pygame
from msgspec.structs import replace

from userinput.errors import InputError
from znutar.session.forecaster import Forecaster
from znutar.storage.settings import Settings
from znutar.window.toolkit import art, notices, theme
from znutar.window.toolkit.sound import Sounds
from znutar.window.toolkit.thinker import Thinker
from znutar.window.toolkit.widgets.key_repeat import KeyRepeater
from znutar.window.toolkit.widgets.toasts import Toasts, tooltip
from znutar.window.toolkit.widgets.ui import Ui

FPS = 60
SMALLEST = (960, 540)
_LONGEST_FRAME = 0.1
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN)


class Scene:
    """One screen. Only the top scene gets time and input. An `InputError` that it raises is shown as a refusal."""

    overlay: ClassVar[bool] = False
    """Whether the scene below shows through."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.ui = Ui(app.sounds.play)

    def update(self, seconds: float) -> None:
        """Time passes."""

    @property
    def busy(self) -> bool:
        """Whether it may look different in the next frame, without any input."""
        return False

    def draw(self, ui: Ui) -> None:
        """Lay out from `ui.rect`, and draw everything."""

    def handle(self, event: pygame.Event) -> None:
        """Widgets get input first. Positions are in the surface's pixels."""
        self.ui.handle(event)

    def resurface(self) -> None:
        """The scene above has left, so this one is on top again."""

    def leave(self) -> None:
        """The scene is taken off the stack, or the window is closing."""


class App:
    def __init__(self, size: tuple[int, int], thinker: Thinker | None) -> None:
        pygame.display.init()
        self.window = pygame.Window("Znutar", size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self.window.set_icon(art.svg("app.svg", 64))
        self.thinker = thinker or Thinker()
        self.forecaster = Forecaster(inline=self.thinker.inline)
        self.sounds = Sounds()
        self.toasts = Toasts()
        self.scenes: list[Scene] = []
        self.settings = Settings()
        self.on_help: Callable[[], object] = lambda: None
        """What F1 does, on every screen."""
        self.game_file: Callable[[], Path | None] = lambda: None
        """Where the game in play is saved."""
        self._repeater = KeyRepeater()
        self._mouse = (-1, -1)
        self._drawn = False
        self._apply(Settings.load())

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._drawn = False

    def pop(self) -> None:
        self.scenes.pop().leave()
        if self.scenes:
            self.scene.resurface()
        self._drawn = False

    def quit(self) -> None:
        while self.scenes:
            self.scenes.pop().leave()

    def refuse(self, reason: str) -> None:
        self._repeater.stop()
        self.sounds.play("refuse")
        self.toasts.show(reason, theme.WARNING)

    def configure(self, **changes: float | bool) -> None:
        """Change some settings, for good."""
        self._apply(replace(self.settings, **changes))
        replace(Settings.load(), **changes).save()  # Another window may have changed the rest.

    def _apply(self, settings: Settings) -> None:
        if settings.full_screen and not self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self.settings.full_screen and not settings.full_screen:
            self.window.set_windowed()
        self.sounds.volume, self.sounds.muted = settings.volume, settings.muted
        self.settings = settings

    def run(self) -> None:
        """Until the last scene has left."""
        clock = pygame.Clock()
        try:
            while self.scenes:
                self.frame(min(clock.tick(FPS) / 1000, _LONGEST_FRAME))
        except Exception:
            self.scenes.clear()  # Leaving a game saves it, and after a crash the last save is the one to trust.
            raise
        finally:
            self.close()

    def close(self) -> None:
        self.quit()
        self.thinker.close()
        self.forecaster.close()
        self.window.destroy()

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        repeat = self._repeater.due(seconds)
        for event in [repeat, *events] if repeat else events:
            if event is not repeat:
                self._repeater.notice(event)
            if event.type in _PRESSES and not self._drawn:
                self._draw()  # Widgets exist by being drawn, so a press must not meet those of an older state.
            if self.scenes:
                self._handle(event)
        self.forecaster.update()
        self.toasts.update(seconds)
        if notices.waiting and not self.toasts.text:
            self.toasts.show(notices.waiting.popleft(), theme.WARNING)
        if self.scenes:
            with self._refusals():
                self.scene.update(seconds)
        self._draw()
        self.window.flip()

    def _handle(self, event: pygame.Event) -> None:
        if event.type in _POINTING:
            self._mouse = self._to_surface(event.pos)
            event = pygame.Event(event.type, event.dict | {"pos": self._mouse})
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse = (-1, -1)
        self.scene.ui.mouse = self._mouse
        self._drawn &= event.type not in _PRESSES
        with self._refusals():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.quit()
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self.configure(full_screen=not self.settings.full_screen)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
                self.on_help()
            else:
                self.scene.handle(event)

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except InputError as refusal:
            self.refuse(str(refusal))

    def _to_surface(self, point: tuple[int, int]) -> tuple[int, int]:
        """On a high-DPI screen the surface has more pixels than the window has points."""
        (width, height), surface = self.window.size, self.surface
        return point[0] * surface.width // width, point[1] * surface.height // height

    def _draw(self) -> None:
        if not self.scenes:
            return
        surface = self.surface
        first = max((place for place, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        surface.fill(theme.SPACE)
        for scene in self.scenes[first:]:
            scene.ui.begin(surface, self._mouse if scene is self.scene else (-1, -1))
            scene.draw(scene.ui)
        tooltip(self.scene.ui)
        self.toasts.draw(self.scene.ui)
        self._drawn = True
