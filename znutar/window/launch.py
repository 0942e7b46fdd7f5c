"""The ways in from the command line. Each opens the window, and returns when it is closed."""

import os
from pathlib import Path

import pygame

import levels
from levels import InputError
from znutar.records.seats import Seats
from znutar.session import Session

_BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
_NO_DISPLAY = "there is no display to open a window on. `simulate` plays games without one"
_NOT_CE = (
    "Znutar needs pygame-ce, and plain pygame is installed in its place or over it. The cure: "
    "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
)


def title() -> None:
    play(Session.new(levels.load(), Seats.of()), None)


def play(session: Session, path: Path | None) -> None:
    """The game is saved to `path` as it goes, or else to the autosave."""
    _start_display()
    # Imported only now, since they fail obscurely under plain pygame.
    from znutar.window.app import App
    from znutar.window.play.scene import PlayScene
    from znutar.window.play.table import autosave_path

    try:
        app = App()
        app.run(PlayScene(app, session, path or autosave_path()))
    finally:
        pygame.quit()


def _start_display() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise InputError(_NOT_CE)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise InputError(f"{_NO_DISPLAY} ({error})") from None
    driver = pygame.display.get_driver()
    if driver in _BLIND_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise InputError(_NO_DISPLAY)
