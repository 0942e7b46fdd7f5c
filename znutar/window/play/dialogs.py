"""The play screen's dialogs."""

import os
from collections.abc import Sequence
from functools import partial

from game.decisions import Concede
from game.pieces import Side
from game.rules.rulebook import rulebook_of
from userinput.errors import InputError
from znutar.planning.rows import Row, Tone
from znutar.session.autosave import is_autosave, saves_folder
from znutar.storage.file_names import check_name
from znutar.storage.files import made_ready
from znutar.window.play import players_menu
from znutar.window.play.controller import Controller
from znutar.window.play.questions import StandingDialog
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog, FieldDialog, SettingsDialog
from znutar.window.toolkit.widgets.ui import Action

_KEYS = (
    ("Arrow keys, then Enter", "Point at an area, and click it"),
    ("Space", "List the pieces there, or skip the animation"),
    ("N, G, B, Delete", "Next piece, group, fall back, cancel the order"),
    ("1 to 9, or Tab and Enter", "Choose from the panel"),
    ("S, E", "Suggest, end the turn"),
    ("Z, Y, or Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("I", "A piece's sheet, in a dice system that has them"),
    ("T, P", "The monsters' likely moves, pause"),
    ("O, C, W, L", "Orders, crew, weapons, log"),
    ("+, -, 0, Shift and arrows", "Zoom in, out, whole ship, pan"),
    ("Ctrl+S, Ctrl+Q", "Save, save and quit"),
    ("F1, F11 or Alt+Enter", "The rules, full screen"),
)


def _item(text: str, icon: str, action: Action) -> Row:
    return Row(text, picture=("icon", icon), action=action)


def _keys(app: App) -> Dialog:
    return Dialog(app, "Keys", [Row(does, note=keys) for keys, does in _KEYS], width=620)


def _confirm(app: App, title: str, text: str, action: Action) -> None:
    app.push(Dialog(app, f"{title}?", [Row(text)], [("Play on", None), (title, action)]))


def menu(app: App, controller: Controller, extras: Sequence[Row]) -> Dialog:
    session = controller.session
    rows = [
        _item("Save as…", "save", lambda: app.push(SaveDialog(app, controller))),
        _item("Settings", "gear", lambda: app.push(SettingsDialog(app))),
        _item("Keys", "help", lambda: app.push(_keys(app))),
        *extras,
    ]
    if session.waiting:
        rows.append(_item("Players", "person", lambda: app.push(players_menu.players(app, controller))))
        if away := session.seats.away():
            rows.append(_item("Take back from the AI", "undo", partial(controller.come_back, away)))
    if session.waiting and not controller.watching:
        if rulebook_of(session.view.level).topics and any(seat.is_human for seat in session.seats.players):
            rows.append(_item("Standing answers", "die", lambda: app.push(StandingDialog(app, controller))))
        text = "The AI takes every seat. You can take them back from this menu."
        finish = partial(_confirm, app, "Let the AI finish", text, controller.let_ai_finish)
        rows.append(_item("Let the AI finish", "bot", finish))
        crew_is_human = any(seat.is_human for seat in session.seats.players)
        for side, human in ((Side.CREW, crew_is_human), (Side.MONSTERS, session.seats.monsters.is_human)):
            if human:
                concede = partial(controller.submit, session.sender(*session.seats.ids(human=True)), Concede(side))
                ask = partial(_confirm, app, "Concede", f"The {side} lose, and the game ends.", concede)
                rows.append(_item(f"Concede for the {side}", "flag", ask))
    rows.append(_item("Save and quit" if controller.path else "Quit", "cross", partial(leave, app, controller)))
    return Dialog(app, "Menu", rows, [("Back to the game", None)], width=360)


def save(app: App, controller: Controller) -> None:
    """To the game's own file. One that has none is asked for a name."""
    path = controller.path
    if path is None:
        if not isinstance(app.scene, SaveDialog):
            app.push(SaveDialog(app, controller))
    elif controller.autosave() and controller.path == path:  # Any other outcome has been told already.
        app.toasts.show(f"Saved as {path}", theme.GOOD)


def leave(app: App, controller: Controller) -> None:
    if controller.autosave():
        app.quit()
    else:
        _confirm(app, "Quit unsaved", "The game could not be saved. You could try Save as.", app.quit)


def cautions(app: App, texts: Sequence[str], go_on: Action, rescue: Action | None) -> Dialog:
    rows = [Row(text, picture=("icon", "warning")) for text in texts]
    buttons = [("Go ahead", go_on), *([("Move them to safety", rescue)] if rescue else []), ("Change orders", None)]
    return Dialog(app, "Are you sure?", rows, buttons, width=580)


def trouble(app: App, controller: Controller) -> Dialog:
    buttons = [("Use the built-in AI", controller.replace_bots), ("Quit", app.quit)]
    return Dialog(app, "A bot is stuck", [Row(controller.trouble)], buttons, dismissable=False)


class SaveDialog(FieldDialog):
    def __init__(self, app: App, controller: Controller) -> None:
        rows = [Row(f"In {saves_folder()}", tone=Tone.DIM)]
        super().__init__(app, "Save as", rows, "Save", self._save, f"turn {controller.session.view.turn}")
        self._session = controller.session

    def _save(self, name: str, *, replacing: bool = False) -> None:
        if not name or not all(letter.isalnum() or letter in " -_" for letter in name):
            raise InputError("a save's name is made of letters, digits, spaces and dashes")
        check_name(name)
        path = made_ready(saves_folder() / f"{name}.json")
        if is_autosave(path):
            raise InputError("that name is kept for the games that save themselves")
        if os.path.exists(path) and not replacing:  # noqa: PTH110 - unlike Path's, it never raises
            replace = partial(self._save, name, replacing=True)
            _confirm(self.app, "Replace it", f"There is a save called {name}.", replace)
        else:
            self._session.save(path, overwrite=replacing)
            self.app.toasts.show(f"Saved as {path}", theme.GOOD)
