"""Writing files so that a crash, a full disk or a read-only folder loses nothing."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path

import platformdirs

from userinput.errors import InputError

_LOCK = ".znutar.lock"
_PATIENCE = 20  # seconds


class ChangedError(InputError):
    """The file is no longer what the writer last saw there."""


def home() -> Path:
    """The user's own folder, for saves, levels, settings and the log."""
    return Path(os.environ.get("ZNUTAR_HOME") or platformdirs.user_data_dir("znutar", appauthor=False))


def user_levels() -> Path:
    return home() / "levels"


def made_ready(path: Path) -> Path:
    """`path`, once its folder has been made. If that fails, the write that follows will say why."""
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    return path


def previous(path: Path) -> Path:
    """Where the version before the last write is kept."""
    return path.with_name(f"{path.name}.bak")


def set_aside(path: Path) -> Path:
    """Rename a damaged file, so that nothing is written over it. Returns its new place."""
    return path.rename(path.with_name(f"damaged {date.today()} {os.urandom(3).hex()} {path.name}"))


def check_writable(path: Path) -> None:
    """Refuse early, before work is done that could not be kept."""
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, it never raises
        raise InputError(f"{path}: this is a folder, not a file")
    with _reporting(path):
        if not path.exists() or path.is_file():
            tempfile.TemporaryFile(dir=path.resolve().parent).close()


def check_new(path: Path, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise InputError(f"{path}: the file exists; add --force to overwrite it")
    check_writable(path)


def make_folder(path: Path) -> None:
    with _reporting(path):
        path.mkdir(parents=True, exist_ok=True)
    check_writable(path / "any")


def write(
    path: Path, data: bytes | Iterable[bytes], *, keep_previous: bool = False, unchanged_from: bytes | None = None
) -> None:
    """Replace the file in one step: at every moment it is whole, either old or new.

    With `unchanged_from`, a file that holds anything else is left alone, and `ChangedError` is raised. Give b"" to
    write only a new file.
    """
    parts = [data] if isinstance(data, bytes) else data
    with _reporting(path):
        target = path.resolve()
        if target.exists() and not target.is_file():
            target.write_bytes(b"".join(parts))  # A pipe or a device cannot be replaced.
            return
        with _staged(target, parts) as new:
            if _claim(target):
                new.replace(target)
                return
            with locked(target) if unchanged_from is not None else contextlib.nullcontext():
                old = target.read_bytes() if keep_previous or unchanged_from else b""
                if unchanged_from == b"":
                    raise ChangedError(f"{path}: the file exists, so nothing was written")
                if unchanged_from not in (None, old):
                    raise ChangedError(
                        f"{path}: another window or command has changed it since it was read, so nothing was written"
                    )
                shutil.copymode(target, new)
                if keep_previous:
                    with _staged(target, [old]) as kept:
                        shutil.copymode(target, kept)
                        kept.replace(previous(target))
                new.replace(target)


def _claim(path: Path) -> bool:
    """Create the file if there is none. Of two programs that try at once, only one succeeds."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """One lock serves a whole folder, since its file has to stay there."""
    import filelock  # It is slow to import, and most commands replace nothing.

    try:
        with filelock.FileLock(path.with_name(_LOCK), timeout=_PATIENCE):
            yield
    except filelock.Timeout:
        raise InputError(f"{path}: another window or command is still writing here; nothing has changed") from None


@contextlib.contextmanager
def _staged(beside: Path, parts: Iterable[bytes]) -> Iterator[Path]:
    path = beside.with_name(f".znutar-{os.urandom(6).hex()}.tmp")
    try:
        with path.open("xb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        yield path
    finally:
        with contextlib.suppress(OSError):
            path.unlink()


@contextlib.contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: cannot be written: the folder {path.parent} does not exist") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}; nothing has changed") from None
