"""The last resort: a bug in the window ends in a log and a few plain words."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from znutar.storage import files
from znutar.storage.files import made_ready

CRASHED = 1


def log_path() -> Path:
    return files.home() / "crash.log"


@contextmanager
def reported(game_file: Callable[[], Path | None]) -> Iterator[None]:
    """`game_file` says where the game in play is kept."""
    try:
        yield
    except Exception as error:
        lines = [f"Znutar has crashed ({type(error).__name__}). Sorry!", _logged(error)]
        if (save := game_file()) and save.is_file():
            lines.append(f"The game is safe, as it was last saved, in {save}")
        print("\n".join(lines), file=sys.stderr)
        raise SystemExit(CRASHED) from None


def _logged(error: Exception) -> str:
    """Add to the log, and say how that went."""
    try:
        with made_ready(log_path()).open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n")
    except OSError as failure:
        return f"The details could not be written to {log_path()}: {failure.strerror}"
    return f"The details are in {log_path()}"
