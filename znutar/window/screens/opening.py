"""Opening a save, with a way on from each thing that can be wrong with it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from userinput.errors import InputError, quoted
from znutar.session import Session
from znutar.session.autosave import is_autosave
from znutar.session.bots import is_custom
from znutar.session.loop import ADVISER
from znutar.storage.save import DamagedSaveError
from znutar.window.screens import game
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.saves import legible
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Row


def resume(app: GameWindow, path: Path) -> None:
    """A named save goes on in a new autosave, so that it stays a point to come back to."""
    _open(app, path, partial(_play, app))


def replay(app: GameWindow, path: Path) -> None:
    _open(app, path, lambda session, _: app.push(ReplayScene(app, session)))


def _open(app: GameWindow, path: Path, then: Callable[[Session, Path], None]) -> None:
    try:
        session = Session.open(path)
    except InputError as error:
        if isinstance(error, DamagedSaveError) and error.previous:
            # The last problem tells a terminal's user how to copy the previous save. Here a button does as well.
            lines = [*error.problems[:-1], "The save before it is whole."]
            buttons = [("Open the previous save", partial(_open, app, error.previous, then)), ("Cancel", None)]
            app.push(Dialog(app, "This save is damaged", [Row(legible(line)) for line in lines], buttons, width=560))
        else:
            app.push(Dialog(app, "This save will not open", [Row(legible(str(error)))], width=560))
    else:
        then(session, path)


def _play(app: GameWindow, session: Session, path: Path) -> None:
    seats = [(None, session.seats.monsters), *session.seats.numbered().items()]
    strangers = [(player, seat) for player, seat in seats if is_custom(seat.who)]

    def play_without_them() -> None:
        for player, _ in strangers:
            session.reseat(player, ADVISER)
        session.check_trusted()
        game.begin(app, session, path if is_autosave(path) else None)

    if strangers and not session.view.ending:
        rows = [Row(seat.name, f"Played by {quoted(seat.who)}", picture=("icon", "bot")) for _, seat in strangers]
        rows.append(Row("A save never runs code by itself. The built-in AI can play in its place."))
        buttons = [("Use the built-in AI", play_without_them), ("Cancel", None)]
        app.push(Dialog(app, "This game seats a custom bot", rows, buttons, width=520))
    else:
        play_without_them()
