"""Every game in the window has a file of its own, which is kept up to date as it is played."""

import os
import re
from datetime import datetime
from pathlib import Path

from znutar.session.loop import Session
from znutar.storage import files

_NAME = re.compile(r"autosave( \d{4}-.*\d\.\d\d \w{6})?", re.IGNORECASE)


def saves_folder() -> Path:
    return files.home() / "saves"


def is_autosave(path: Path) -> bool:
    return path.parent == saves_folder() and path.suffix == ".json" and bool(_NAME.fullmatch(path.stem))


def new_path() -> Path:
    return saves_folder() / f"autosave {datetime.now():%Y-%m-%d %H.%M} {os.urandom(3).hex()}.json"


def write(session: Session, path: Path) -> Path:
    """Returns where the game now is. If something else has changed `path`, both games are kept: this one moves."""
    try:
        session.save(files.made_ready(path) if is_autosave(path) else path)
    except files.ChangedError:
        return write(session, new_path())
    return path
