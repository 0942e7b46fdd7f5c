"""One line of typed text."""

from collections.abc import Callable

import pygame

from znutar.window.toolkit import theme
from znutar.window.toolkit.widgets.controls import panel
from znutar.window.toolkit.widgets.text import label, text_width, write_line
from znutar.window.toolkit.widgets.ui import Control, Typing, Ui

_PASSED_ON = (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN, pygame.K_ESCAPE)


def field(ui: Ui, rect: pygame.Rect, key: str, value: str, change: Callable[[str], object], limit: int = 40) -> None:
    focused = ui.focus == key
    typing = ui.typing if ui.typing and ui.typing.key == key else Typing(key, len(value))
    typing.caret = min(typing.caret, len(value))
    inside = rect.inflate(-ui.px(20), -ui.px(4))
    head = value[: typing.caret] + typing.composing
    # Text that is too long slides left, to keep the caret in sight.
    left = inside.left - max(0, text_width(ui, head) - inside.width) * focused

    def place_caret() -> None:
        if ui.by_keyboard:
            return
        ui.typing = typing
        typing.caret = min(range(len(value) + 1), key=lambda n: abs(left + text_width(ui, value[:n]) - ui.mouse[0]))

    def listen(event: pygame.Event) -> bool:
        if event.type == pygame.TEXTEDITING:
            typing.composing = _printable(event.text)
        elif event.type == pygame.TEXTINPUT:
            text = _printable(event.text)[: max(0, limit - len(value))]
            change(value[: typing.caret] + text + value[typing.caret :])
            typing.caret, typing.composing = typing.caret + len(text), ""
        elif event.type == pygame.KEYDOWN and event.key not in _PASSED_ON:  # A letter must not also fire a hotkey.
            edited, typing.caret = _after_key(event.key, value, typing.caret)
            change(edited)
        else:
            return False
        return True

    ui.add(Control(key, rect, place_caret, listen=listen))
    panel(ui, rect, theme.INK, theme.ACCENT if focused else theme.BORDER)
    if not focused:
        label(ui, inside, value)
        return
    clip, thin = ui.surface.get_clip(), max(1, ui.px(2))
    ui.surface.set_clip(inside.inflate(2 * thin, 0).clip(clip))
    write_line(ui, inside.move_to(left=left), head + value[typing.caret :])
    caret = pygame.Rect(left + text_width(ui, head), inside.top + thin, thin, inside.height - 2 * thin)
    ui.surface.fill(theme.ACCENT, caret)
    if typing.composing:
        width = text_width(ui, typing.composing)
        ui.surface.fill(theme.ACCENT, (caret.left - width, caret.bottom - thin, width, thin))
    ui.surface.set_clip(clip)
    ui.typing, ui.caret = typing, caret


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))


def _after_key(key: int, value: str, caret: int) -> tuple[str, int]:
    back = max(0, caret - 1)
    return {
        pygame.K_LEFT: (value, back),
        pygame.K_RIGHT: (value, min(len(value), caret + 1)),
        pygame.K_HOME: (value, 0),
        pygame.K_END: (value, len(value)),
        pygame.K_BACKSPACE: (value[:back] + value[caret:], back),
        pygame.K_DELETE: (value[:caret] + value[caret + 1 :], caret),
    }.get(key, (value, caret))
