"""The CSV: one row for each game."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.pieces import WeaponId
from znutar.lab.games import ERROR, Record
from znutar.storage import files

_COLUMNS = ("game", "result", "turns", "seed", "ending", "survivors", "monsters_left", "mix", "origin")
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d\s.,:/%$€£()-]+(e[+-]?\d+|[ap]m?)?$|(true|false)$", re.IGNORECASE)
"""What a spreadsheet would run as a formula, or turn into a number, a date or a truth value."""


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


def _row(record: Record) -> dict[str, object]:
    return {
        **{column: getattr(record, column) for column in _COLUMNS},
        "result": record.result or ERROR,
        "survivors": len(record.survivors),
        **{f"effect_{kind}": effect for kind, effect in record.effects.items()},
        "error": record.error,
    }


def _line(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(_as_text, cells))
    return text.getvalue().encode(errors="replace")


class CsvRows:
    """Each row goes straight to the file, so that even a run that is killed outright leaves what it had played."""

    def __init__(self, path: Path, weapons: Iterable[WeaponId], labelled: bool) -> None:
        self._path = path
        self._columns = [*(["setup"] if labelled else []), *_COLUMNS, *(f"effect_{kind}" for kind in weapons), "error"]
        # Without the mark, a spreadsheet reads the names in its own code page.
        self._header = codecs.BOM_UTF8 + _line(self._columns)
        self._file: io.FileIO | None = None

    def add(self, record: Record, label: str) -> None:
        cells = {"setup": label, **_row(record)}
        row = _line(cells.get(column) for column in self._columns)
        if self._file is None:
            self._begin(self._header + row)
        else:
            _append(self._file, row)

    def finish(self) -> None:
        """A run that played nothing leaves an older file alone."""
        if self._file is None and not self._path.exists():
            self._begin(self._header)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _begin(self, start: bytes) -> None:
        if self._path.exists() and not self._path.is_file():  # A pipe's reader would leave if it were opened twice.
            self._file = io.FileIO(self._path, "w")
            _append(self._file, start)
        else:
            files.write(self._path, start)
            self._file = io.FileIO(self._path, "a")


def _append(file: io.FileIO, data: bytes) -> None:
    """All of it or none, so that a full disk leaves no half row."""
    written = 0
    try:
        while written < len(data):
            written += file.write(data[written:])
    except OSError:
        with suppress(OSError):
            file.truncate(file.tell() - written)
        raise
