"""Reading a run's CSV back, as it was written, cut off, or saved again by a spreadsheet."""

import codecs
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO

import msgspec

from userinput.errors import InputError, quoted
from znutar.lab.csv_rows import GAME_COLUMNS, LATER_COLUMNS, Row, check_of

_LONGEST_LINE = 10_000_000
_CHECKED_CELLS = ("game", "result", "turns")


def rows_in(path: Path) -> Iterator[Row]:
    """Only the `record` cells are believed. A missing file has no rows, and a last row that is cut off is left out."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"--resume: {path} is not an ordinary file")
    csv.field_size_limit(_LONGEST_LINE)
    try:
        with path.open("rb") as start:
            wide = start.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        # The cells that are read are ASCII, so the code page does not matter.
        with path.open(encoding="utf-16" if wide else "utf-8-sig", errors="replace", newline="") as file:
            yield from _rows(file, f"--resume: {path}")
    except (OSError, csv.Error) as error:
        raise InputError(f"--resume: {path} cannot be read: {getattr(error, 'strerror', None) or error}") from None


def first_seed(path: Path) -> int | None:
    """The seed of the run that wrote the file."""
    return next((row.stamp.seed for row in rows_in(path)), None)


def _rows(file: TextIO, place: str) -> Iterator[Row]:
    heading = file.readline(_LONGEST_LINE)
    if _cut_heading(heading):
        return
    delimiter = max(",;\t|", key=heading.count)
    columns = [name.strip().casefold() for name in next(csv.reader([heading], delimiter=delimiter), [])]
    _check_columns(columns, place)
    reader, damage = csv.reader(file, delimiter=delimiter), None
    for cells in (cells for cells in reader if "".join(cells).strip()):
        if damage:
            raise damage
        line = f"{place}, line {reader.line_num + 1}"
        named = dict(zip(columns, map(str.strip, cells), strict=False))
        if any(cell.strip() for cell in cells[len(columns) :]) or named.get(""):
            raise InputError(f"{line}: a cell has no heading, and would be lost: take it out")
        text, check = named.get("record", ""), named.get("check", "")
        if check == check_of(text):
            yield _row(named, line)
            continue
        damage = InputError(f"{line}: this row is damaged, or is not a game: delete it")
        begins_as_a_game = named.get("game", "0").isdigit() or (columns[0] == "setup" and not "".join(cells[1:]))
        if not (begins_as_a_game and check_of(text).startswith(check)):
            raise damage


def _cut_heading(heading: str) -> bool:
    """Whether the file ends before its first line does, so that it holds nothing to lose."""
    own = ",".join(GAME_COLUMNS)
    start = heading.removeprefix("setup,")[: len(own)]
    return not heading.endswith(("\n", "\r")) and (own.startswith(start) or "setup".startswith(heading))


def _check_columns(columns: Sequence[str], place: str) -> None:
    if not {"record", "check"} <= set(columns):
        raise InputError(
            f"{place}: its first line lacks the columns record and check, which say what was played: "
            "delete any lines above the headings, or name another file if this one is not from this version's lab"
        )
    for column in columns:
        if column not in ("", "setup", *GAME_COLUMNS, *LATER_COLUMNS) and not column.startswith("effect_"):
            raise InputError(f"{place}: the column {quoted(column)} is not the lab's, and would be lost: take it out")


def _row(cells: dict[str, str], line: str) -> Row:
    try:
        row = msgspec.json.decode(cells["record"], type=Row)
    except msgspec.DecodeError:
        raise InputError(f"{line}: another version of Znutar wrote this row: name another file") from None
    written = row.cells()
    for column in _CHECKED_CELLS:
        if column in cells and not _reads_as(cells[column], written[column]):
            raise InputError(f"{line}: {column} is {quoted(cells[column])}, but was {written[column]}: put it back")
    return row


def _reads_as(cell: str, value: object) -> bool:
    try:
        return cell.casefold() == str(value) or float(cell) == value
    except ValueError:
        return False
