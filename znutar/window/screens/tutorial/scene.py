"""The play screen with a coach, and the ways into and out of it."""

from functools import partial

import levels
from game.decisions import Growth
from game.model.endings import Result
from znutar.planning.rows import Row
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens import game
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import back_to_title
from znutar.window.screens.rules import show_rules
from znutar.window.screens.tutorial import pointer, practice_game
from znutar.window.screens.tutorial.coach import Coach
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Ui
from znutar.window.toolkit.widgets.ui import Action

NEXT_LEVEL = "skirmish"
"""The real game that the tutorial leads into."""

_WELCOME = (
    Row(
        "Green things are loose on your ship", "They grow, they lay Eggs, and they eat crew.", "", ("monster", "adult")
    ),
    Row("Kill every one of them to win", "You command four of the crew.", "", ("crew", "captain")),
    Row("Follow the pink arrow", "The note at the top right says why. Or do it your own way!", "", ("icon", "bulb")),
)


def start(app: GameWindow) -> None:
    back_to_title(app)
    app.push(TutorialScene(app))
    app.push(Dialog(app, "Welcome aboard the Znutar", _WELCOME, [("Let's go", lambda: None)], width=520))


class TutorialScene(PlayScene):
    """It is never autosaved."""

    app: GameWindow

    def __init__(self, app: GameWindow) -> None:
        session = practice_game.new_session()
        super().__init__(app, app.additions_of(session.view.level), session, None)
        self.tutor = Coach(self)
        self._seconds = 0.0
        self.show_result = self._farewell
        self.menu_extras = [
            Row("Rules (F1)", picture=("icon", "book"), action=partial(show_rules, app)),
            Row("Start the tutorial again", picture=("icon", "undo"), action=partial(start, app)),
            Row("Back to the title", picture=("icon", "arrow_left"), action=partial(back_to_title, app)),
        ]
        self.controller.update()  # Or the banner behind the welcome would say that the AI is thinking.

    def note(self) -> str:
        return self.tutor.note.text

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self.tutor.watch()
        controller, waiting = self.controller, self.controller.session.waiting
        growing = waiting and waiting[1] is Growth and not controller.thinking
        if growing and (stage := practice_game.stage_to_grow(controller.session.view)):
            controller.submit(controller.session.sender(None), Growth(stage))
        super().update(seconds)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if self is self.app.scene and (target := pointer.locate(self, self.tutor.note)):
            pointer.draw(self, target, self._seconds)

    def _farewell(self) -> None:
        app, view = self.app, self.controller.session.view
        assert view.ending
        buttons: list[tuple[str, Action]] = [
            ("Play a real game", self._play_for_real),
            ("Back to the title", partial(back_to_title, app)),
        ]
        if view.result is Result.CREW:
            title, first = "Well done! The ship is saved", Row("Next: a ten-minute game on a small ship.")
        else:
            title, first = "Not this time", Row(view.ending.text)
            buttons.insert(0, ("Try again", partial(start, app)))
        rows = [
            first,
            Row("Weapons change every game", "Try them early. The Weapons page keeps notes.", "", ("weapon", "pistol")),
            Row("Gang up, and be quick", "The monsters grow every turn. F1 has the rules.", "", ("monster", "egg")),
        ]
        app.push(Dialog(app, title, rows, buttons, width=560))

    def _play_for_real(self) -> None:
        game.begin(self.app, Session.new(levels.load(NEXT_LEVEL), Seats.of()))
