"""The ways in from the command line. Each opens the window, and returns when it is closed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from userinput.errors import InputError
from znutar.session import Session

if TYPE_CHECKING:
    from znutar.window.screens.extension import AdditionsOf, GameWindow

_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_NO_DISPLAY = "there is no display to open a window on. `simulate` plays games without one"
_NOT_CE = (
    "Znutar needs pygame-ce, and plain pygame is installed in its place or over it. The cure: "
    "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
)


def title(additions_of: "AdditionsOf") -> None:
    with _window(additions_of):
        pass


def play(additions_of: "AdditionsOf", session: Session, path: Path | None) -> None:
    """The game is saved to `path` as it goes, or else to a new autosave."""
    with _window(additions_of) as app:
        from znutar.window.screens import game

        game.begin(app, session, path)


def replay(additions_of: "AdditionsOf", session: Session) -> None:
    with _window(additions_of) as app:
        from znutar.window.screens.replay import ReplayScene

        app.push(ReplayScene(app, session))


@contextmanager
def _window(additions_of: "AdditionsOf") -> Iterator["GameWindow"]:
    """Open on the title screen, let the caller lay a scene over it, and then run until the window is closed."""
    _start_display()
    # The scenes are imported only from here on, since they fail obscurely under plain pygame.
    from znutar.window.screens import crash
    from znutar.window.screens.extension import GameWindow
    from znutar.window.screens.title import TitleScene

    app = None
    try:
        with crash.reported(lambda: app.game_file() if app else None):
            app = GameWindow(additions_of)
            app.push(TitleScene(app))
            yield app
            app.run()
    finally:
        pygame.quit()


def _start_display() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(_NOT_CE)
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # Or Windows stretches the picture, and blurs it.
    # A dock groups windows by this, and pygame has set it to the name of the script.
    os.environ |= {"SDL_VIDEO_X11_WMCLASS": "Znutar", "SDL_VIDEO_WAYLAND_WMCLASS": "Znutar"}
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{_NO_DISPLAY} ({error})") from None
    driver = pygame.display.get_driver()
    if driver in _BLIND_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise InputError(_NO_DISPLAY)
