"""A lab run on the terminal: its progress bar and its summary."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from znutar.terminal import output
from znutar.terminal.output import printable

if TYPE_CHECKING:
    from znutar.lab.summary import Summary


def print_summary(summary: "Summary") -> None:
    """The tables come first, so that the findings are still on the screen at the end."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    text, on_screen = io.StringIO(), sys.stdout.isatty()
    screen = Console()
    console = Console(
        file=text,
        force_terminal=screen.is_terminal and not screen.legacy_windows,
        width=screen.width if on_screen else 200,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for table in reversed(summary.tables):
        console.print(printable(table.title), style="bold")
        shown = Table(box=box.SIMPLE_HEAD, padding=0, show_edge=False)
        for place, column in enumerate(table.columns):
            shown.add_column(f" {printable(column)}", justify="right" if place else "left", overflow="fold")
        for row in table.rows:
            shown.add_row(*(f" {printable(cell)}" for cell in row))
        console.print(shown, "")
    console.print(printable(summary.title), style="bold")
    for line in summary.lines:
        console.print(printable(line), soft_wrap=True)
    console.print(printable(f"Set-up: {', '.join(map(' '.join, summary.setup.items()))}."), soft_wrap=True)
    console.print(printable(f"To repeat it: {summary.command}"), soft_wrap=True)
    output.show(text.getvalue())


@contextmanager
def progress(total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that counts games. The bar is shown only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda games: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("games", total=total)
    bar.start()
    try:
        yield lambda games: bar.advance(task, games)
    finally:
        with suppress(OSError):  # The terminal may have been closed.
            bar.stop()
