"""The saves in the user's folder: listing them, and opening one, with a way on from whatever is wrong with it."""

import contextlib
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from userinput.errors import InputError, quoted
from znutar.planning.rows import Row, Tone
from znutar.session import Session
from znutar.session.autosave import is_autosave, saves_folder
from znutar.session.bots import is_custom
from znutar.session.loop import ADVISER
from znutar.storage.save import DamagedSaveError
from znutar.text import wording
from znutar.window.screens import game
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import NOTE, Page, backdrop, centred, legible, place
from znutar.window.screens.replay import ReplayScene
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, columns, label, panel, scroll_list


class SaveFile(NamedTuple):
    path: Path
    written: int
    """In nanoseconds since 1970."""

    @classmethod
    def at(cls, path: Path) -> "SaveFile | None":
        with contextlib.suppress(OSError):
            if path.is_file():
                return cls(path, path.stat().st_mtime_ns)
        return None

    @property
    def name(self) -> str:
        return "Autosave" if is_autosave(self.path) else legible(self.path.stem)

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.written / 1e9):%d %b %Y, %H:%M}"


def newest_first() -> list[SaveFile]:
    found = filter(None, map(SaveFile.at, saves_folder().glob("*.json")))
    return sorted(found, key=lambda save: (-save.written, save.path))


def latest_autosave() -> SaveFile | None:
    return next((save for save in newest_first() if is_autosave(save.path)), None)


def progress(session: Session, joint: str = ": ") -> str:
    """Which game it is, and how it stands."""
    view = session.view
    stands = f"{len(view.crew)} crew against {wording.counted(len(view.monsters), 'monster')}"
    if away := len(view.departed()):
        stands = f"{stands}, {away} off the ship" if view.crew else f"{away} crew have left the ship"
    if view.ending or not view.turn:
        stands = view.ending.text if view.ending else "Setting up"
    name = f"Daily: {view.level.name}" if session.record().sealed.daily else view.level.name
    return f"{name}{f', turn {view.turn}' if view.turn else ''}{joint}{stands}"


class LoadScene(Page):
    def __init__(self, app: GameWindow, heading: str, pick: Callable[[GameWindow, Path], None]) -> None:
        self._saves = newest_first()
        super().__init__(app, focus="saves:0" if self._saves else "Back")
        self.rows = [
            Row(save.name, "…", save.date, ("icon", "save"), partial(pick, app, save.path)) for save in self._saves
        ]
        self._heading = heading
        self._read = 0

    @property
    def busy(self) -> bool:
        return self._read < len(self.rows)

    def update(self, seconds: float) -> None:
        """One save is read in each frame, so that a full folder does not freeze the window."""
        if self._read < len(self.rows):
            self.rows[self._read] = _described(self.rows[self._read], self._saves[self._read].path)
            self._read += 1

    def draw(self, ui: Ui) -> None:
        backdrop(ui, self._heading)
        panel(ui, box := place(ui, 40, 84, 860 if self.rows else 1200, 552))
        if self.rows:
            centred(ui, art.monster("adult", ui.px(280)), place(ui, 920, 150, 320, 300))
            for stage, cell in zip(("egg", "baby", "fragment"), columns(place(ui, 920, 450, 320, 120), 3), strict=True):
                centred(ui, art.monster(stage, ui.px(110)), cell)
            scroll_list(ui, box.inflate(-ui.px(32), -ui.px(32)), "saves", self.rows)
        else:
            centred(ui, art.monster("adult", ui.px(170), stunned=True), place(ui, 40, 200, 1200, 170))
            label(ui, place(ui, 40, 384, 1200, 44), "No saves yet", Style(30, theme.TEXT, Face.HEADING, "centre"))
            hint = "A game saves itself as you play. To keep one under a name, choose Save as in its menu."
            label(ui, place(ui, 40, 430, 1200, 28), hint, Style(16, theme.TEXT_DIM, align="centre"))
        footer = f"Saves are kept in {legible(str(saves_folder()))}"
        label(ui, place(ui, 210, 650, 1030, 48), footer, NOTE._replace(align="right"))
        self.draw_back(ui)


def _described(row: Row, path: Path) -> Row:
    try:
        session = Session.open(path)
    except InputError:
        return row._replace(
            detail="It will not open. Choose it to see why.", picture=("icon", "warning"), tone=Tone.DANGER
        )
    names = ", ".join(seat.name for seat in session.seats.players)
    picture = ("icon", "flag") if session.view.ending else ("monster", "baby")
    return row._replace(detail=f"{progress(session)}\n{names}", picture=picture)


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
