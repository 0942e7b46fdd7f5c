"""What a scene's widgets share: the surface, the scale, the focus, and the controls that were last drawn."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeAlias

import pygame

from userinput.errors import InputError

Action: TypeAlias = Callable[[], object]

DESIGN_SIZE = (1280, 720)
_LEAST_TEXT_SCALE = 0.88
"""In a small window text shrinks less than the rest, so that it can still be read."""
_FOCUS_STEPS = {pygame.K_DOWN: 1, pygame.K_RIGHT: 1, pygame.K_UP: -1, pygame.K_LEFT: -1}


@dataclass(frozen=True)
class Control:
    """Something on screen that takes input. Its `key` is the same from frame to frame."""

    key: str
    rect: pygame.Rect
    action: Action | None = None
    tip: str = ""
    hotkey: int | None = None
    refusal: str = ""
    """Why it cannot be used now. It stays clickable, so that it can say so."""
    listen: Callable[[pygame.Event], bool] | None = None
    """Gets keys and text while it has the focus, and the wheel while under the mouse. True if it used the event."""
    focusable: bool = True
    meaning: Hashable = None
    """Tells apart what one key stands for at different times, as the rows at one place in a list."""


@dataclass
class Typing:
    """The state of the text field that has the focus."""

    key: str
    caret: int
    composing: str = ""
    """What an IME has not yet committed."""


class Ui:
    def __init__(self, play: Callable[[str], object] = lambda name: None) -> None:
        self.surface = pygame.Surface(DESIGN_SIZE)
        self.scale = 1.0
        self.text_size = 1.0
        """How much larger text is than the rest of the layout."""
        self.mouse = (-1, -1)
        self.controls: dict[str, Control] = {}
        self.focus: str | None = None
        self.by_keyboard = False
        """Whether the last input was a key, which is when the focus shows."""
        self.just_clicked = False
        """Until the mouse moves again. A tip has done its work by then."""
        self.scrolls: dict[str, int] = {}
        self.stage: pygame.Rect | None = None
        """Where toasts go, if not over the whole surface."""
        self.vital: pygame.Rect | None = None
        """What no tooltip may cover."""
        self.typing: Typing | None = None
        self.caret: pygame.Rect | None = None
        """Where text would be typed, if anywhere."""
        self._play = play

    def begin(self, surface: pygame.Surface, mouse: tuple[int, int], text_size: float = 1) -> None:
        self.surface, self.mouse, self.controls = surface, mouse, {}
        self.scale = max(0.5, min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1]))
        self.text_size = max(text_size, _LEAST_TEXT_SCALE / self.scale)
        self.caret = None
        if self.typing and self.typing.key != self.focus:
            self.typing = None

    @property
    def rect(self) -> pygame.Rect:
        return self.surface.get_rect()

    def px(self, length: float) -> int:
        """A length at 1280x720, in this surface's pixels."""
        return round(length * self.scale)

    def text_px(self, length: float) -> int:
        """The same, for type and for what must grow with it."""
        return self.px(length * self.text_size)

    def add(self, control: Control) -> None:
        self.controls[control.key] = control

    def hovers(self, rect: pygame.Rect) -> bool:
        return not self.by_keyboard and rect.collidepoint(self.mouse)

    def shows_focus(self, key: str) -> bool:
        return self.by_keyboard and self.focus == key

    @property
    def focused(self) -> Control | None:
        return self.controls.get(self.focus or "")

    def under_mouse(self) -> list[Control]:
        """The topmost first."""
        return [control for control in reversed(self.controls.values()) if control.rect.collidepoint(self.mouse)]

    def handle(self, event: pygame.Event) -> bool:
        """Whether a control used the event."""
        if event.type == pygame.MOUSEMOTION:
            self.by_keyboard = self.just_clicked = False
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._click()
        elif event.type == pygame.MOUSEWHEEL:
            return any(control.listen and control.listen(event) for control in self.under_mouse())
        elif event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING):
            self.by_keyboard = True
            if self.focused and self.focused.listen and self.focused.listen(event):
                return True
            return event.type == pygame.KEYDOWN and self._key(event)
        return False

    def _click(self) -> bool:
        self.by_keyboard, self.just_clicked, self.focus = False, True, None
        for control in self.under_mouse():
            # Only what listens keeps the focus, or Enter would press the last clicked button again.
            self.focus = control.key if control.listen else None
            self.press(control)
            return True
        return False

    def _key(self, event: pygame.Event) -> bool:
        if event.key == pygame.K_TAB:
            self._move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif event.key in _FOCUS_STEPS:
            self._move_focus(_FOCUS_STEPS[event.key])
        elif self.focused and event.key in (pygame.K_RETURN, pygame.K_SPACE):
            self.press(self.focused)
        elif hot := [control for control in self.controls.values() if control.hotkey == event.key]:
            self.press(hot[-1])
        else:
            return False
        return True

    def _move_focus(self, step: int) -> None:
        keys = [key for key, control in self.controls.items() if control.focusable]
        if self.focus in keys:
            self.focus = keys[(keys.index(self.focus) + step) % len(keys)]
        elif keys:
            self.focus = keys[0 if step > 0 else -1]

    def press(self, control: Control) -> None:
        if control.refusal:
            raise InputError(control.refusal)
        if control.action:
            self._play("click")
            control.action()
