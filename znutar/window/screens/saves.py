"""The saves in the user's folder, and a few words about each."""

import contextlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from znutar.session import Session
from znutar.session.autosave import is_autosave, saves_folder
from znutar.text import wording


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


def legible(text: str) -> str:
    """A file's name or contents can hold what the fonts refuse to draw."""
    return "".join(letter if letter.isprintable() or letter == "\n" else "?" for letter in text)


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
    return f"{view.level.name}{f', turn {view.turn}' if view.turn else ''}{joint}{stands}"
