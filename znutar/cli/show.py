"""The `show` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from znutar.cli import game_options
from znutar.terminal import options
from znutar.terminal.output import emit

if TYPE_CHECKING:
    from znutar.session import Session


def show(
    save: game_options.SavePath,
    png: Annotated[Path | None, Option("--png", metavar="FILE", help="Also draw the map. It needs no display.")] = None,
    secrets: Annotated[bool, Option("--secrets", help="Include the seed and every weapon's effect.")] = False,
    as_json: options.Json = False,
) -> None:
    """Print the position, as the players know it."""
    from znutar.mail import report
    from znutar.modules import presenter_of
    from znutar.session import Session
    from znutar.text.position import position

    session = Session.open(save)
    if png:
        draw_map(session, png, "--png")
    view, seats, shown = session.view, session.seats, session.seed_and_effects(early=secrets)
    presenter = presenter_of(view.level)
    text = report.report(presenter, view, seats, session.recent_events(), shown)
    emit(as_json, position(presenter, view, seats, shown), text)


def draw_map(session: "Session", path: Path, flag: str = "the map") -> None:
    from znutar.storage import files
    from znutar.storage.outputs import check_outputs

    check_outputs({flag: path})
    from znutar.modules import additions_of
    from znutar.window.picture import png

    names = [seat.name for seat in session.seats.players]
    files.write(path, png(additions_of(session.view.level), session.view, session.blueprint.deck, names))
