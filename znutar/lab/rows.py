"""The CSV: one row for each game."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from game.pieces import WeaponId
from znutar.lab.games import ERROR, Record
from znutar.records import files

_COLUMNS = ("game", "result", "turns", "seed", "ending", "survivors", "monsters_left", "mix", "origin")


def _as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _row(record: Record) -> dict[str, object]:
    return {
        **{column: getattr(record, column) for column in _COLUMNS},
        "result": record.result or ERROR,
        "survivors": len(record.survivors),
        **{f"effect_{kind}": effect for kind, effect in record.effects.items()},
        "error": record.error,
    }


@contextmanager
def csv_rows(path: Path | None, weapons: Iterable[WeaponId], labelled: bool) -> Iterator[Callable[[Record, str], None]]:
    """Yields a function that adds a game, with its setup's label. Rows go to disk as they come."""
    if path is None:
        yield lambda record, label: None
        return
    with files.streamed(path) as file:
        columns = [*(["setup"] if labelled else []), *_COLUMNS, *(f"effect_{kind}" for kind in weapons), "error"]
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()

        def add(record: Record, label: str) -> None:
            writer.writerow({column: _as_text(cell) for column, cell in {"setup": label, **_row(record)}.items()})

        yield add
