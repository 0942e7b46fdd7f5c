"""`--resume`: the games that a CSV already holds stand in for playing them again."""

import sqlite3
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import msgspec

from userinput.errors import InputError, quoted
from znutar.lab.csv_reading import rows_in
from znutar.lab.csv_rows import CsvRows, Row
from znutar.lab.games import Record
from znutar.lab.provenance import Stamp
from znutar.text.wording import counted


class ResumedRows:
    """Making one refuses a file from another set-up. At no moment does the file lack a game that it had."""

    def __init__(self, path: Path, rows: CsvRows, stamps: Mapping[str, Stamp]) -> None:
        self._path, self._rows, self._stamps = path, rows, stamps
        self._places = count()
        self._appending = False
        # With no name, it is a temporary file, so memory does not grow with the rows. `place` is a row's in this run.
        self._games = sqlite3.connect("")
        self._games.execute("CREATE TABLE games (label, game, record, place, UNIQUE (label, game))")
        try:
            for row in rows_in(path):
                self._check(row)
                self._store(row.record, row.label)
        except InputError:
            self._games.close()
            raise
        self._found = self._count("TRUE")

    def _check(self, row: Row) -> None:
        if row.label not in self._stamps:
            theirs = f"the setup {quoted(row.label)}" if row.label else "simulate"
            faults = [f"it has games of {theirs}, which this run does not play"]
        else:
            faults = row.stamp.differences(self._stamps[row.label])
        if faults:
            raise InputError(f"--resume: {self._path} is from another set-up: {'; '.join(faults)}")

    def _store(self, record: Record, label: str) -> bool:
        """Whether it is new."""
        data = msgspec.json.encode(msgspec.structs.replace(record, save=None))
        values = (ascii(label), record.game, data)
        return bool(self._games.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, NULL)", values).rowcount)

    def _count(self, condition: str) -> int:
        return int(self._games.execute(f"SELECT count(*) FROM games WHERE {condition}").fetchone()[0])

    def _in_order(self) -> Iterator[tuple[Record, str]]:
        labels = {ascii(label): label for label in self._stamps}
        for label, data in self._games.execute("SELECT label, record FROM games ORDER BY place IS NULL, place, rowid"):
            yield msgspec.json.decode(data, type=Record), labels[label]

    def recall(self, label: str, game: int) -> Record | None:
        query = "SELECT record FROM games WHERE label = ? AND game = ?"
        found = self._games.execute(query, (ascii(label), game)).fetchone()
        return msgspec.json.decode(found[0], type=Record) if found else None

    def add(self, record: Record, label: str) -> None:
        """Every game of the run comes here, recalled or not."""
        if self._store(record, label):
            if self._appending:
                self._rows.add(record, label)
            else:  # The file may end in mid-row, or be in a spreadsheet's dialect.
                self._rows.rewrite(self._in_order())
                self._appending = True
        query = "UPDATE games SET place = ? WHERE label = ? AND game = ?"
        self._games.execute(query, (next(self._places), ascii(label), record.game))

    def notes(self) -> list[str]:
        if not self._found:
            return [f"--resume: {self._path} had no games, so the run began afresh."]
        spare = self._count("place IS NULL")
        kept = f"--resume: {self._path} ends with {counted(spare, 'game')} that this run did not count."
        return [kept] if spare else []

    def finish(self) -> None:
        """A longer sweep's new rows belong among the old ones."""
        self._rows.rewrite(self._in_order())

    def close(self) -> None:
        self._rows.close()
        self._games.close()
