"""Printing. Names from users stay text: no markup or terminal escape in them takes effect."""

import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from znutar.lab.sheet import Sheet

BOT_FAILED = 1
BAD_INPUT = 2
SIGNALLED = 128
"""The exit code is this plus the number of the signal."""
_READER_HAS_LEFT = (errno.EPIPE, errno.EIO, errno.EINVAL)
"""A closed pipe, a closed terminal, and a closed pipe on Windows."""


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "\ufffd", text)


def emit(as_json: bool, data: Mapping[str, object], text: str) -> None:
    _show(f"{json.dumps(data) if as_json else printable(text)}\n")


def warn(text: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, f"{printable(text)}\n")


def _show(text: str) -> None:
    """A reader that leaves early, as `head` does, is no reason for the command to leave its work undone."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        if error.errno not in _READER_HAS_LEFT:
            from userinput.errors import InputError

            raise InputError(f"the standard output cannot be written: {error.strerror}") from None


def _write(stream: TextIO, text: str) -> None:
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        # Python would try the unwritten text again as it exits, and complain.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), stream.fileno())
        raise


def print_sheet(sheet: "Sheet") -> None:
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
    _show(text.getvalue())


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
