"""The `review` command."""

import sys

from znutar.cli import game_options
from znutar.terminal import options
from znutar.terminal.output import emit


def review(save: game_options.SavePath, think: game_options.Think = 1.0, as_json: options.Json = False) -> None:
    """Explain a game: the crew's chance through it, its turning points, its luck, and better plans."""
    from rich.console import Console
    from rich.progress import track

    from znutar.modules import presenter_of
    from znutar.review import halves, report
    from znutar.session import Session

    session = Session.open(save)
    work = halves.review(session, think)
    if sys.stderr.isatty():
        work = iter(track(work, "Reviewing", len(session.history) - 1, console=Console(stderr=True), transient=True))
    found = list(work)
    data = report.data(presenter_of(session.view.level), session, found)
    emit(as_json, data, report.text(session, found, data))
