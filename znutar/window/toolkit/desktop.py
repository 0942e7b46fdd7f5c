"""What the window asks of the desktop: a size that suits the screen, the clipboard, and text input."""

import sys

import pygame

from znutar.window.toolkit import art
from znutar.window.toolkit.widgets.ui import DESIGN_SIZE

SMALLEST = (960, 540)
_SHARE = 5 / 6
_FRAME = (16, 64)
"""Room for the window's border and title bar, and for a task bar."""


def opening_size(screen: tuple[int, int]) -> tuple[int, int]:
    scale = max(1, _SHARE * min(screen[0] / DESIGN_SIZE[0], screen[1] / DESIGN_SIZE[1]))
    width, height = (
        max(least, min(round(design * scale), side - frame))
        for least, design, side, frame in zip(SMALLEST, DESIGN_SIZE, screen, _FRAME, strict=True)
    )
    return width, height


def open_window(size: tuple[int, int] | None) -> pygame.Window:
    """With no `size`, it suits the screen."""
    pygame.display.init()
    pygame.display.set_allow_screensaver(True)
    window = pygame.Window("Znutar", size or opening_size(_screen()), resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    window.set_icon(art.svg("app.svg", 64))
    pygame.key.stop_text_input()  # SDL starts with it on, and an IME would then swallow the hotkeys.
    return window


def _screen() -> tuple[int, int]:
    """In the points that windows are sized in. Windows gives it in pixels, and only a window can tell the ratio."""
    width, height = pygame.display.get_desktop_sizes()[0]
    if sys.platform == "win32":
        probe = pygame.Window(size=SMALLEST, hidden=True, allow_high_dpi=True)
        ratio = probe.get_surface().width / probe.size[0]
        probe.destroy()
        width, height = round(width / ratio), round(height / ratio)
    return width, height


def clipboard() -> str:
    """As one line."""
    try:
        return " ".join(pygame.scrap.get_text().split())
    except (pygame.error, UnicodeDecodeError):  # It holds something other than text.
        return ""


def take_text(caret: pygame.Rect | None) -> None:
    """Turn text input on, with an IME's list of candidates beside `caret`, or else off."""
    if caret:
        pygame.key.set_text_input_rect(caret)
        pygame.key.start_text_input()
    else:
        pygame.key.stop_text_input()
