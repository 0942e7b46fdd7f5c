"""The saves in the user's folder, and a few words about each."""

import contextlib
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from levels import InputError
from znutar.records import wording
from znutar.session import Session
from znutar.window.play.table import autosave_path, saves_folder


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
        return "Autosave" if self.path == autosave_path() else legible(self.path.stem)

    @property
    def date(self) -> str:
        return f"{datetime.fromtimestamp(self.written / 1e9):%d %b %Y, %H:%M}"


def legible(text: str) -> str:
    """A file's name or contents can hold what the fonts refuse to draw."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


def newest_first() -> list[SaveFile]:
    found = filter(None, map(SaveFile.at, saves_folder().glob("*.json")))
    return sorted(found, key=lambda save: (-save.written, save.path))


def progress(session: Session, joint: str = ": ") -> str:
    """Which game it is, and how it stands."""
    view = session.view
    stands = f"{len(view.crew)} crew against {wording.counted(len(view.monsters), 'monster')}"
    if away := len(view.departed()):
        stands = f"{stands}, {away} in the boats" if view.crew else f"{away} crew on the voyage home"
    if view.ending or not view.turn:
        stands = wording.ENDINGS[view.ending] if view.ending else "Setting up"
    return f"{view.level.name}{f', turn {view.turn}' if view.turn else ''}{joint}{stands}"


def autosave_warning() -> str:
    """What becomes of the autosave if another game is played."""
    unfinished = _unfinished_autosave()
    return f"The game in the autosave will be kept under Load ({progress(unfinished)})." if unfinished else ""


def _unfinished_autosave() -> Session | None:
    with contextlib.suppress(InputError):
        session = Session.open(autosave_path())
        if not session.view.ending and any(half.by_human for half in session.history):
            return session
    return None


def shelve_autosave(next_game: Session) -> None:
    """Give an unfinished autosave a name, before another game takes its place."""
    unfinished = _unfinished_autosave()
    if unfinished and unfinished.history != next_game.history:
        names = (f"Unfinished game {number}.json" for number in count(1))
        unfinished.save(next(path for name in names if not (path := saves_folder() / name).exists()))
