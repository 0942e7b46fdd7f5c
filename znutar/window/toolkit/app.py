"""The window, its stack of scenes, and the frame loop."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import pygame
from msgspec.structs import replace

from userinput.errors import InputError
from znutar.session.forecaster import Forecaster
from znutar.storage.settings import Settings
from znutar.window.toolkit import desktop, keys, notices, theme
from znutar.window.toolkit.click_guard import ClickGuard
from znutar.window.toolkit.keys import Command
from znutar.window.toolkit.music import Mood
from znutar.window.toolkit.sound import Sounds
from znutar.window.toolkit.thinker import Thinker
from znutar.window.toolkit.wheel import Wheel
from znutar.window.toolkit.widgets.key_repeat import KeyRepeater
from znutar.window.toolkit.widgets.toasts import Toasts, tooltip
from znutar.window.toolkit.widgets.ui import Ui

FPS = 60
_LONGEST_FRAME = 0.1
_SETTLING_FRAMES = 3
"""Drawn after each change, since some of a frame is placed by what the one before it drew."""
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_PRESSES = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.KEYDOWN, pygame.TEXTINPUT)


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

    @property
    def mood(self) -> Mood | None:
        """The music that it wants. With None, the scene below chooses."""
        return None

    @property
    def click_meaning(self) -> Hashable:
        """Changes whenever a click beside the controls comes to do something else."""
        return None

    def obey(self, command: Command) -> bool:
        """Whether it has dealt with the command. If not, the scene below is asked."""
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
    def __init__(self, size: tuple[int, int] | None, thinker: Thinker | None) -> None:
        self.window = desktop.open_window(size)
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
        self.click_guard = ClickGuard()
        self._repeater = KeyRepeater()
        self._wheel = Wheel()
        self._caret: pygame.Rect | None = None
        self._after_chord = False
        self._frames_owed = 0
        self._news_shown: Hashable = None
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
        self.toasts.show(reason, theme.WARNING, is_refusal=True)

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
        self.sounds.music_volume = settings.music_volume
        self.settings = settings

    def run(self) -> None:
        """Until the last scene has left."""
        clock = pygame.Clock()
        try:
            while self.scenes:
                # Not `pygame.event.wait`, which polls a thousand times a second and costs more than this.
                self.tick(min(clock.tick(FPS) / 1000, _LONGEST_FRAME))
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

    @property
    def _restless(self) -> bool:
        """Whether the next frame may differ from the last, even without input."""
        changing = self._frames_owed or self._repeater.holding or self.scene.busy
        return bool(changing or not self._drawn or self._news != self._news_shown)

    @property
    def _news(self) -> Hashable:
        return self.toasts.text, self.forecaster.arrivals, self.forecaster.working

    def tick(self, seconds: float) -> None:
        """Let time pass, and draw a frame only if there is a reason to."""
        if pygame.event.peek() or self._restless:
            self.frame(seconds)
        else:
            self._keep_time(seconds)

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        stirred = events or not self._drawn or (self.scenes and self.scene.busy)
        self._after_chord = False
        self._keep_time(seconds)
        repeat = self._repeater.due(seconds)
        for event in [repeat, *events] if repeat else events:
            if event is not repeat:
                self._repeater.notice(event)
            if event.type in _PRESSES:
                self.refresh()  # Widgets exist by being drawn, so a press must not meet those of an older state.
            if self.scenes:
                with self._refusals():
                    self._handle(event)
        if self.scenes:
            with self._refusals():
                self.scene.update(seconds)
        self._draw()
        self.window.flip()
        stirred = stirred or self._news != self._news_shown
        self._frames_owed = _SETTLING_FRAMES if stirred else max(0, self._frames_owed - 1)
        self._news_shown = self._news

    def refresh(self) -> None:
        """Lay the widgets out again, if anything has happened since they were drawn."""
        if not self._drawn:
            self._draw()

    def _keep_time(self, seconds: float) -> None:
        """For all that goes on whether or not a frame is drawn."""
        self.forecaster.update()
        self.sounds.mood = next(filter(None, (scene.mood for scene in reversed(self.scenes))), None)
        for timed in (self.toasts, self.sounds, self.click_guard, self._wheel):
            timed.update(seconds)
        if notices.waiting and not self.toasts.text:
            self.toasts.show(notices.waiting.popleft(), theme.WARNING)

    def _handle(self, event: pygame.Event) -> None:
        ui, after_chord = self.scene.ui, self._after_chord
        self._after_chord = event.type == pygame.KEYDOWN and keys.is_chord(event.mod)
        if event.type in _POINTING:
            self._mouse = self._to_surface(event.pos)
            event = pygame.Event(event.type, event.dict | {"pos": self._mouse})
        elif event.type == pygame.WINDOWLEAVE:
            self._mouse = (-1, -1)
        elif event.type == pygame.MOUSEWHEEL:
            event = self._wheel.read(event)
        ui.mouse = self._mouse
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if clicked and not self.click_guard.allows(self._mouse, ui.scale):
            return
        if event.type in _PRESSES:
            self._drawn = False
            self.click_guard.notice_press(self._mouse)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()
        elif event.type == pygame.TEXTINPUT and after_chord:
            return  # With a Russian layout, X11 types the letter of Ctrl+V as well.
        elif event.type != pygame.KEYDOWN:
            self.scene.handle(event)
        elif not (ui.typing and ui.typing.composing):  # Or else the key is the IME's.
            self._press(keys.plain_key(event), event.mod)

    def _press(self, key: int, mod: int) -> None:
        if command := keys.command(key, mod):
            if not any(scene.obey(command) for scene in self.scenes[::-1]):
                self._obey(command)
        elif keys.is_plain(mod):
            self.scene.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))

    def _obey(self, command: Command) -> None:
        if command is Command.QUIT:
            self.quit()
        elif command is Command.FULL_SCREEN:
            self.configure(full_screen=not self.settings.full_screen)
        elif command is Command.HELP:
            self.on_help()
        elif command is Command.PASTE and self.scene.ui.caret:
            self.scene.handle(pygame.Event(pygame.TEXTINPUT, text=desktop.clipboard()))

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
            scene.ui.begin(surface, self._mouse if scene is self.scene else (-1, -1), self.settings.text_size)
            scene.draw(scene.ui)
        tooltip(self.scene.ui)
        self.toasts.draw(self.scene.ui)
        self.click_guard.notice_layout(self.scene, self.scene.click_meaning, self.scene.ui.controls.values())
        self._follow_caret(self.scene.ui.caret)
        self._drawn = True

    def _follow_caret(self, caret: pygame.Rect | None) -> None:
        if caret != self._caret:
            self._caret, points = caret, self.window.size[0] / self.surface.width
            desktop.take_text(caret and pygame.Rect([length * points for length in caret]))
