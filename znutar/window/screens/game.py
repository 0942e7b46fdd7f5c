"""The play screen, joined to the screens around it."""

from functools import partial
from pathlib import Path

from userinput.errors import InputError
from znutar.planning.rows import Row
from znutar.session import Session, autosave, results
from znutar.window.play.scene import PlayScene
from znutar.window.play.tips import TipGiver
from znutar.window.screens.briefing import BriefingScene
from znutar.window.screens.end import EndScene
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.hands import DealScene
from znutar.window.screens.page import back_to_title
from znutar.window.screens.rules import show_rules
from znutar.window.screens.standings import rematch
from znutar.window.toolkit import theme


class RecordedScene(PlayScene):
    """A game that ends here goes into the history at once, even if the window is closed before the ending is shown."""

    def __init__(self, app: GameWindow, session: Session, path: Path | None) -> None:
        super().__init__(app, app.additions_of(session.view.level), session, path)
        self._noted = bool(session.view.ending)

    def _note_result(self) -> None:
        if self.controller.session.view.ending and not self._noted:
            self._noted = True
            try:
                results.note(self.controller.session)
            except InputError as error:
                self.app.toasts.show(f"This game's result or its replay was not kept. {error}", theme.WARNING)

    def update(self, seconds: float) -> None:
        self._note_result()
        super().update(seconds)

    def leave(self) -> None:
        super().leave()
        self._note_result()


def begin(app: GameWindow, session: Session, path: Path | None = None, *, briefed: bool = False) -> None:
    """Play `session` in place of whatever is on the title screen. It is saved to `path`, or else to a new autosave."""
    back_to_title(app)
    scene = RecordedScene(app, session, None if session.view.ending else path or autosave.new_path())
    app.game_file = lambda: scene.controller.path
    scene.show_result = lambda: app.push(EndScene(app, session, lambda: begin(app, rematch(session))))
    scene.tips = TipGiver(session.blueprint)
    scene.menu_extras = [
        Row("Rules (F1)", picture=("icon", "book"), action=partial(show_rules, app)),
        Row("Back to the title", picture=("icon", "arrow_left"), action=partial(_leave, scene)),
    ]
    app.push(scene)
    if session.view.players > 1 and not session.view.decisions and any(it.is_human for it in session.seats.players):
        app.push(DealScene(app, session))
    if session.view.level.mission:
        briefing = Row("Briefing", picture=("icon", "flag"), action=lambda: app.push(BriefingScene(app, session)))
        scene.menu_extras.insert(0, briefing)
        if not (briefed or session.view.decisions):
            app.push(BriefingScene(app, session))


def _leave(scene: PlayScene) -> None:
    # A failed save says so itself, and the game stays open for Save as.
    if scene.controller.autosave():
        back_to_title(scene.app)
