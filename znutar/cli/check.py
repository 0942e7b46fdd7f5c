"""The `check` command."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument

from userinput.paths import typed_path
from znutar.terminal import options
from znutar.terminal.output import emit


def check(
    file: Annotated[
        Path,
        Argument(metavar="FILE", parser=typed_path, help="A level, a character sheet or a save.", show_default=False),
    ],
    as_json: options.Json = False,
) -> None:
    """Validate a file, and report every fault in it at once."""
    kind, summary, notes = (_save if is_save(file) else _sheet if _is_sheet(file) else _level)(file)
    lines = [f"{file}: a sound {kind}. {summary}", *(f"Note: {note}" for note in notes)]
    emit(as_json, {"file": str(file), "kind": kind, "ok": True, "summary": summary, "notes": notes}, "\n".join(lines))


def is_save(file: Path) -> bool:
    """By its name, or else by its first mark: no TOML starts with a brace."""
    try:
        with file.open("rb") as opened:
            start = opened.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    except (OSError, ValueError):
        start = b""
    return file.suffix.lower() in (".json", ".bak") or start.startswith(b"{")


def _is_sheet(file: Path) -> bool:
    """A level may name a system too, but it also has a ship or extends one."""
    from levels.layers import fold
    from userinput.text import read_toml

    keys = set(map(fold, read_toml(file))) if os.path.isfile(file) else set()  # noqa: PTH113 - it never raises
    return bool(keys & {"system", "attributes", "stats", "skills"}) and not keys & {"extends", "areas"}


def _sheet(file: Path) -> tuple[str, str, list[str]]:
    from znutar.modules import open_sheet

    found = open_sheet(file)
    return "sheet", f"{found.sheet.name} is a legal {found.system} character.", []


def _save(file: Path) -> tuple[str, str, list[str]]:
    from znutar.session import Session

    view = Session.open(file).view
    return "save", f"{view.level.name}, turn {view.turn}{', finished' * bool(view.ending)}.", []


def _level(file: Path) -> tuple[str, str, list[str]]:
    import assets
    import levels
    from znutar.storage import files
    from znutar.text.wording import counted

    blueprint = levels.load(file, folders=[files.user_levels()])
    level = blueprint.level
    pieces = counted(sum(len(stats.start) for stats in level.weapons.values()), "weapon")
    summary = f"{level.name} has {counted(len(level.ship.areas), 'area')}, {len(level.crew)} crew and {pieces}."
    notes = blueprint.drawing_notes()
    unknown = {prop for room in blueprint.deck.rooms.values() for prop in room.props} - set(assets.names("ship"))
    return "level", summary, notes + [f"there is no prop {prop!r}, so it is left out" for prop in sorted(unknown)]
