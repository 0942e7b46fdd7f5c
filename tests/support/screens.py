"""Drive the window from its title screen."""

from pathlib import Path

import levels
from game.decisions import Concede
from tests.support.table import submit
from tests.support.window import Driver
from znutar.session import Session
from znutar.session.autosave import saves_folder
from znutar.storage.files import made_ready
from znutar.storage.seats import Seats
from znutar.window.screens.title import TitleScene


class TitleDriver(Driver):
    def __init__(self) -> None:
        super().__init__()
        self.app.push(TitleScene(self.app))
        self.frame()

    @property
    def scene(self):
        return self.app.scene

    @property
    def session(self) -> Session:
        return self.scene.controller.session

    def presses(self, *keys: str) -> None:
        for key in keys:
            self.press(key)

    def wait_for(self, condition) -> None:
        for _ in range(500):
            self.frame(60.0)
            if condition():
                return
        raise AssertionError(f"stuck on {self.scene}")


def bots_game(decisions: int = 10, conceding=None, **seats) -> Session:
    session = Session.new(levels.load(), Seats.of(crew="heuristic", **seats), 3)
    for _ in range(decisions):
        submit(session, session.bots_part().run())
    if conceding:
        submit(session, Concede(conceding))
    return session


def keep(session: Session, name: str) -> Path:
    session.save(path := made_ready(saves_folder() / f"{name}.json"), overwrite=True)
    return path
