"""Printing. Names from users stay text: no markup or terminal escape in them takes effect."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from znutar.lab.sheet import Sheet

BOT_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def emit(as_json: bool, data: Mapping[str, object], text: str) -> None:
    print(json.dumps(data) if as_json else printable(text))


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_sheet(sheet: "Sheet") -> None:
    """The tables come first, so that the findings are still on the screen at the end."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)
    for table in reversed(sheet.tables):
        console.print(printable(table.title), style="bold")
        shown = Table(box=box.SIMPLE_HEAD, padding=0, show_edge=False)
        for place, column in enumerate(table.columns):
            shown.add_column(f" {printable(column)}", justify="right" if place else "left", overflow="fold")
        for row in table.rows:
            shown.add_row(*(f" {printable(cell)}" for cell in row))
        console.print(shown, "")
    console.print(printable(sheet.title), style="bold")
    for line in sheet.lines:
        console.print(printable(line), soft_wrap=True)


@contextmanager
def progress(total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that counts games. The bar is shown only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda games: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("games", total=total)
        yield lambda games: bar.advance(task, games)
