"""What a command may write over: an older output of its own sort, and never a user's game, level, sheet or input."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Literal

from userinput.errors import InputError
from userinput.text import decode, parse_toml
from znutar.storage import files
from znutar.storage.file_names import check_path

Kind = Literal["save", "level", "sheet"]

_LEVEL_KEYS = {"extends", "areas", "crew", "monsters", "weapons", "rules", "position"}
_SHEET_KEYS = {"system", "attributes", "stats", "skills"}
_LONGEST_LEVEL = 1_000_000


def kind_of(path: Path) -> Kind | None:
    """What an existing file is, by its contents or its name. A faulty one counts too, since it can be mended."""
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            data = file.read(_LONGEST_LEVEL)
    except (OSError, ValueError):
        return None
    letters = data.replace(b"\0", b"")  # An editor may have saved it in UTF-16.
    suffix = Path(path.name.lower().removesuffix(".bak")).suffix
    if b'"znutar-save"' in letters or (suffix == ".json" and files.previous(path).exists()):
        return "save"
    keys = _toml_keys(data, path) if b"=" in letters and not letters.startswith((b"\x89PNG", b"<")) else set()
    if keys & _SHEET_KEYS and not keys & _LEVEL_KEYS:
        return "sheet"
    return "level" if keys & _LEVEL_KEYS or (data and suffix == ".toml") else None


def _toml_keys(data: bytes, path: Path) -> set[str]:
    try:
        return {key.strip().casefold() for key in parse_toml(decode(data, path), path)}
    except InputError:
        return set()


def _same_file(one: Path, other: Path) -> bool:
    """Also through links, and in another letter case where the disk ignores it."""
    try:
        return one.is_file() and one.samefile(other) if one.exists() else _spelling(one) == _spelling(other)
    except (OSError, ValueError):
        return False


def _spelling(path: Path) -> str:
    return os.path.realpath(path).casefold()


def check_outputs(
    outputs: Mapping[str, Path | None], inputs: Iterable[Path] = (), *, replacing_saves: bool = False
) -> None:
    """Refuse, before any work, outputs that would destroy something. Their keys are the flags that named them."""
    taken = [(path, "one of this command's inputs") for path in inputs]
    for flag, path in outputs.items():
        if path is None:
            continue
        files.check_writable(path)
        kind = kind_of(path)
        clashes = [what for other, what in taken if _same_file(path, other)]
        clashes += [f"a {kind}"] if kind and not (replacing_saves and kind == "save") else []
        if clashes:
            raise InputError(f"{flag}: {path} is {clashes[0]}, and would be lost: name another file")
        taken.append((path, f"also the file for {flag}"))


def check_folder(flag: str, folder: Path, outputs: Collection[Path] = ()) -> None:
    """Refuse, before any work, a folder that could not be made or written in. `outputs` are files yet to be written."""
    check_path(folder)
    for place in (folder, *folder.absolute().parents):
        if any(_spelling(place) == _spelling(file) for file in outputs) or (
            os.path.lexists(place) and not os.path.isdir(place)  # noqa: PTH112 - unlike Path's, it never raises
        ):
            raise InputError(f"{flag}: {place} is a file, not a folder")
        if os.path.lexists(place):
            if not os.access(place, os.W_OK | os.X_OK):
                raise InputError(f"{flag}: the folder {place} cannot be written in")
            return
