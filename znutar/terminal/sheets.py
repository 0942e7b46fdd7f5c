"""Character sheets on the command line: naming them, and naming a skill or a weapon on them."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Argument

from userinput.errors import InputError, nearest, quoted
from userinput.paths import typed_path
from znutar.storage.sheets import SheetFile

S = TypeVar("S")
SheetPath = Annotated[
    Path, Argument(metavar="SHEET", parser=typed_path, help="The character's sheet.", show_default=False)
]


def duellists(first: Path, second: Path, kind: type[S], system: str) -> list[S]:
    """Namesakes are numbered, so that the log and `winner` tell them apart."""
    sheets: list[Any] = [SheetFile(path, kind, system).sheet for path in (first, second)]
    if sheets[0].name != sheets[1].name:
        return sheets
    return [replace(sheet, name=f"{sheet.name} ({place})") for place, sheet in enumerate(sheets, 1)]


def _spelt(word: str) -> str:
    return " ".join(word.casefold().replace("_", " ").replace("-", " ").split())


def one_of(flag: str, word: str, choices: Collection[str]) -> str:
    """The choice that `word` is, or else the only one that holds it as whole words."""
    wanted, names = _spelt(word), [str(choice) for choice in choices]
    fits = [it for it in names if it == word] or [it for it in names if _spelt(it) == wanted]
    fits = fits or [it for it in names if f" {wanted} " in f" {_spelt(it)} "]
    if len(fits) > 1:
        raise InputError(f"{flag}: which does {quoted(word)} mean: {' or '.join(fits)}?")
    if not fits:
        raise InputError(f"{flag}: {quoted(word)} is not one of {', '.join(names)}{nearest(wanted, names)}")
    return fits[0]
