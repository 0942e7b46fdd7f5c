"""Writing files so that a crash, a full disk, a read-only folder or another program that holds one loses nothing."""

import contextlib
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import count
from pathlib import Path

import platformdirs

from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.storage.file_names import check_path

_LOCK = ".znutar.lock"
_PATIENCE = 20  # seconds
_PAUSES = (0.01, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7, 1.0)
"""In seconds, between tries at a file that is held. A virus scanner or a sync client soon lets go of it."""


class ChangedError(InputError):
    """The file is no longer what the writer last saw there."""


class _HeldError(PermissionError):
    """Windows replaces no file while any program has it open."""


def home() -> Path:
    """The user's own folder, for saves, levels, settings and the log."""
    return typed_path(os.environ.get("ZNUTAR_HOME") or platformdirs.user_data_dir("znutar", appauthor=False))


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
    aside = path.with_name(f"damaged {date.today()} {os.urandom(3).hex()} {path.name}")
    _move(path, aside)
    return aside


def check_writable(path: Path) -> None:
    """Refuse early, before work is done that could not be kept."""
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path's, it never raises
        raise InputError(f"{path}: this is a folder, not a file")
    with _reporting(path):
        if not is_device(path):
            with _staged(target := path.resolve(), []):
                if target.exists():
                    _move(target, target)  # This changes nothing, but fails as replacing it would.


def is_device(path: Path) -> bool:
    """Or a pipe. Neither can be replaced, or read back."""
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112, PTH113


def check_no_device(path: Path) -> None:
    if is_device(path):
        raise InputError(f"{path}: this is a device, which keeps nothing: name a file")


def check_new(path: Path, force: bool) -> None:
    if not force:
        check_no_device(path)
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
        if is_device(path):
            path.write_bytes(b"".join(parts))
            return
        with _staged(target := path.resolve(), parts) as new:
            if _claim(target):
                _move(new, target)
                return
            with locked(target) if unchanged_from is not None else contextlib.nullcontext():
                _move(target, target)  # Wait for it now, or a failure would cost the version before.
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
                        _move(kept, previous(target))
                _move(new, target)


def free_name(path: Path) -> Path:
    """`path`, unless another program holds it. Then it is an unused name beside it, such as "games (2).csv"."""
    try:
        if path.is_file():
            _move(target := path.resolve(), target)
    except _HeldError:
        spares = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        return next(spare for spare in spares if not os.path.lexists(spare))
    return path


def _move(source: Path, target: Path) -> None:
    for pause in _PAUSES:
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    raise _HeldError(f"another program has {target.name} open, or it is read-only")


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
    if str(path).lower() != os.devnull:
        check_path(path)
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: cannot be written: the folder {path.parent} does not exist") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}; nothing has changed") from None
