"""Writing files so that a crash, a full disk or a read-only folder loses nothing."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import platformdirs

from levels.problems import InputError


def home() -> Path:
    """The user's own folder, for saves, levels, settings and the log."""
    return Path(os.environ.get("ZNUTAR_HOME") or platformdirs.user_data_dir("znutar", appauthor=False))


def user_levels() -> Path:
    return home() / "levels"


def previous(path: Path) -> Path:
    """Where the version before the last write is kept."""
    return path.with_name(f"{path.name}.bak")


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


def write(path: Path, data: bytes, *, keep_previous: bool = False) -> None:
    """Replace the file in one step: at every moment it is whole, either old or new."""
    with _reporting(path):
        target = path.resolve()
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A pipe or a device cannot be replaced.
            return
        with _staged(target, data) as new:
            if target.exists():
                shutil.copymode(target, new)
                if keep_previous:
                    with _staged(target, target.read_bytes()) as old:
                        shutil.copymode(target, old)
                        old.replace(previous(target))
            new.replace(target)


@contextlib.contextmanager
def streamed(path: Path) -> Iterator[TextIO]:
    """`write`, for text that comes bit by bit and is too long to hold in memory."""
    with _reporting(path):
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8", newline="") as file:
                yield file
            return
        with _staged(path.resolve(), b"") as new:
            with new.open("w", encoding="utf-8", newline="") as file:
                yield file
            new.replace(path.resolve())


@contextlib.contextmanager
def _staged(beside: Path, data: bytes) -> Iterator[Path]:
    path = beside.with_name(f".znutar-{os.urandom(6).hex()}.tmp")
    try:
        with path.open("xb") as file:
            file.write(data)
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
