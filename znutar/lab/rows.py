"""The CSV: one row for each game."""

import csv
from collections.abc import Callable, Iterator, Mapping, Sequence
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
def csv_rows(
    path: Path | None, weapons: Sequence[WeaponId], labels: Sequence[str] = ()
) -> Iterator[Callable[[Record, Mapping[str, object]], None]]:
    """Yields a function that adds a game, with its cells for `labels`. Rows go to disk as they come."""
    if path is None:
        yield lambda record, cells: None
        return
    with files.streamed(path) as file:
        writer = csv.DictWriter(file, [*labels, *_COLUMNS, *(f"effect_{kind}" for kind in weapons), "error"])
        writer.writeheader()

        def add(record: Record, cells: Mapping[str, object]) -> None:
            writer.writerow({column: _as_text(cell) for column, cell in {**cells, **_row(record)}.items()})

        yield add
