import pytest

import levels
from tests.support.window import PlayDriver
from tests.window.conftest import rough_odds, written  # noqa: F401
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.screens.game import begin

_LEVEL = """
name = "Abandon ship"
extends = "classic"

[position]
first = "crew"
"""


class ClassicDriver(PlayDriver):
    """Its play screen leads on to the real end screen."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def start_from(self, position, seed=1):
        (path := self._folder / "position.toml").write_text(_LEVEL + position)
        self.play(Session.new(levels.load(path, ["classic.discovery=0"]), Seats.of(players=1), seed))

    def play(self, session):
        begin(self.app, session)
        self.session, self.scene = session, self.app.scene
        self.settle()

    def end_turn(self):
        """Returns the cautions that it passed over."""
        self.press("finish")
        cautions = [row.text for row in self.app.scene.rows] if self.dialog else []
        if self.dialog:
            self.press(next(text for text, action in self.app.scene.buttons if action))
        return " ".join(cautions)


@pytest.fixture
def game(tmp_path):
    driver = ClassicDriver(tmp_path)
    yield driver
    driver.app.close()
