"""The play screen, joined to the screens around it."""

from functools import partial
from pathlib import Path

from znutar.planning.rows import Row
from znutar.session import Session, autosave
from znutar.window.play.scene import PlayScene
from znutar.window.screens.end import EndScene
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.hands import DealScene
from znutar.window.screens.page import back_to_title
from znutar.window.screens.rules import show_rules
from znutar.window.screens.standings import rematch


def begin(app: GameWindow, session: Session, path: Path | None = None) -> None:
    """Play `session` in place of whatever is on the title screen. It is saved to `path`, or else to a new autosave."""
    back_to_title(app)
    scene = PlayScene(
        app, app.additions_of(session.view.level), session, None if session.view.ending else path or autosave.new_path()
    )
    app.game_file = lambda: scene.controller.path
    scene.show_result = lambda: app.push(EndScene(app, session, lambda: begin(app, rematch(session))))
    scene.menu_extras = [
        Row("Rules (F1)", picture=("icon", "book"), action=partial(show_rules, app)),
        Row("Back to the title", picture=("icon", "arrow_left"), action=partial(_leave, scene)),
    ]
    app.push(scene)
    if session.view.players > 1 and not session.view.decisions and any(it.is_human for it in session.seats.players):
        app.push(DealScene(app, session))


def _leave(scene: PlayScene) -> None:
    # A failed save says so itself, and the game stays open for Save as.
    if scene.controller.autosave():
        back_to_title(scene.app)
