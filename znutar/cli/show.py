"""The `show` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from znutar.cli import options
from znutar.cli.output import emit

if TYPE_CHECKING:
    from znutar.session import Session


def show(
    save: options.SavePath,
    png: Annotated[Path | None, Option("--png", metavar="FILE", help="Also draw the map. It needs no display.")] = None,
    secrets: Annotated[bool, Option("--secrets", help="Include the seed and every weapon's effect.")] = False,
    as_json: options.Json = False,
) -> None:
    """Print the position, as the players know it."""
    from znutar.records import report
    from znutar.records.position import position
    from znutar.session import Session

    session = Session.open(save)
    if png:
        draw_map(session, png, "--png")
    view, seats, unsealed = session.view, session.seats, session.unsealed(early=secrets)
    emit(as_json, position(view, seats, unsealed), report.report(view, seats, session.recent_events(), unsealed))


def draw_map(session: "Session", path: Path, flag: str = "the map") -> None:
    from znutar.records import files
    from znutar.records.outputs import check_outputs

    check_outputs({flag: path})
    from znutar.window.picture import png

    names = [seat.name for seat in session.seats.players]
    files.write(path, png(session.view, session.blueprint.deck, names))
