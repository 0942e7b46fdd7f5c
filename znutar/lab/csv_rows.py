"""The CSV: one row for each game."""

import codecs
import csv
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.pieces import WeaponId
from znutar.lab.games import ERROR, Record
from znutar.lab.provenance import Stamp
from znutar.storage import files

GAME_COLUMNS = ("game", "result", "turns", "seed", "ending", "survivors", "monsters_left", "mix", "origin")
_STORY_COLUMNS = ("decided_turn", "lead_changes", "comeback", "early_deaths")
_SETUP_COLUMNS = ("level", "system", "set", "crew", "monsters", "think", "players", "version", "command")
LATER_COLUMNS = ("error", "crowned", *_STORY_COLUMNS, *_SETUP_COLUMNS, "record", "check")
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d\s.,:/%$€£()-]+(e[+-]?\d+|[ap]m?)?$|(true|false)$", re.IGNORECASE)
"""What a spreadsheet would run as a formula, or turn into a number, a date or a truth value."""


class Row(Struct, frozen=True):
    """All that `--resume` needs. It is one cell of ASCII, which no spreadsheet or code page alters."""

    label: str
    stamp: Stamp
    record: Record

    def text(self) -> str:
        bare = replace(self, record=replace(self.record, save=None))
        return json.dumps(msgspec.to_builtins(bare), separators=(",", ":"))

    def cells(self) -> dict[str, object]:
        record, story, text = self.record, self.record.story, self.text()
        return {
            "setup": self.label,
            **{column: getattr(record, column) for column in GAME_COLUMNS},
            "result": record.result or ERROR,
            "survivors": len(record.survivors),
            **{f"effect_{kind}": effect for kind, effect in record.effects.items()},
            "error": record.error,
            "crowned": " and ".join(f"seat {seat}" for seat in record.crowned),
            **{column: getattr(story, column, None) for column in _STORY_COLUMNS},
            "comeback": int(story.comeback) if story and story.lead_changes is not None else None,
            **self.stamp.json(),
            "set": "; ".join(self.stamp.set),
            "version": f"znutar {self.stamp.version}",
            "command": self.stamp.command(record.game),
            "record": text,
            "check": check_of(text),
        }


def check_of(text: str) -> str:
    return f"crc{zlib.crc32(text.encode()):08x}"


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


def _line(cells: Iterable[object]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerow(map(_as_text, cells))
    return text.getvalue().encode(errors="replace")


class CsvRows:
    """Each row goes straight to the file, so that even a run that is killed outright leaves what it had played."""

    def __init__(
        self, path: Path, weapons: Iterable[WeaponId], stamps: Mapping[str, Stamp], free_name: Callable[[Path], Path]
    ) -> None:
        self._path, self._stamps, self._free_name = path, stamps, free_name
        effects = [f"effect_{kind}" for kind in weapons]
        self._columns = [*(["setup"] if any(stamps) else []), *GAME_COLUMNS, *effects, *LATER_COLUMNS]
        # Without the mark, a spreadsheet reads the names in its own code page.
        self._header = codecs.BOM_UTF8 + _line(self._columns)
        self._file: io.FileIO | None = None

    def _row(self, record: Record, label: str) -> bytes:
        cells = Row(label, self._stamps[label], record).cells()
        return _line(cells.get(column) for column in self._columns)

    def add(self, record: Record, label: str) -> None:
        if self._file is None:
            self._begin([self._header, self._row(record, label)])
        else:
            _append(self._file, self._row(record, label))

    def rewrite(self, games: Iterable[tuple[Record, str]]) -> None:
        """Replace the file in one step. Later rows go after these."""
        self.close()
        self._begin(chain([self._header], (self._row(record, label) for record, label in games)))

    def finish(self) -> None:
        """A run that played nothing leaves an older file alone."""
        if self._file is None and not self._path.exists():
            self._begin([self._header])

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _begin(self, lines: Iterable[bytes]) -> None:
        if files.is_device(self._path):  # A pipe's reader would leave if it were opened twice.
            self._file = io.FileIO(self._path, "w")
            _append(self._file, b"".join(lines))
        else:
            self._path = self._free_name(self._path)
            files.write(self._path, lines)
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
