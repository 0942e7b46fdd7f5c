"""The `mail` commands: a game played by written orders."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from znutar.cli import options
from znutar.cli.output import emit

if TYPE_CHECKING:
    from znutar.session import Session
    from znutar.session.post import PostedTurn

app = typer.Typer(help="Play by written orders.", no_args_is_help=True, rich_markup_mode=None)

OrderFiles = Annotated[list[Path] | None, Argument(metavar="ORDERS...", help="The orders files.", show_default=False)]


@app.command()
@options.sharing(options.GameOptions)
def new(
    game: options.GameOptions,
    save: options.SavePath,
    force: Annotated[bool, Option("--force", help="Overwrite SAVE if it exists.")] = False,
    as_json: options.Json = False,
) -> None:
    """Start a game, run it up to a human side's turn, and print the report."""
    from levels import InputError
    from znutar.records import files
    from znutar.session.post import run_on

    if os.path.lexists(save) and not force:
        raise InputError(f"{save}: the file exists; add --force to overwrite it")
    files.check_writable(save)
    session = game.new_game()
    run_on(session)
    _post(session, save, as_json)


@app.command()
def turn(
    save: options.SavePath,
    orders: OrderFiles = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say how each line was read, and play nothing.")] = False,
    crew: options.CrewWho = None,
    monsters: options.MonstersWho = None,
    think: options.Think = 1.0,
    as_json: options.Json = False,
) -> None:
    """Play the waiting side's turn from ORDERS, run on to a human side's next turn, and print the report."""
    from levels import InputError
    from znutar.session import Session

    session = options.reseated(Session.open(save), crew, monsters, think)
    if not orders and session.needs_human():
        raise InputError("name at least one orders file; an empty one passes the turn")
    posted = _read(session, save, orders)
    if dry_run:
        _say_back(session, posted, as_json)
    else:
        session.check_trusted()
        posted.play()
        _post(session, save, as_json)


def _read(session: "Session", save: Path, orders: list[Path] | None) -> "PostedTurn":
    from levels import InputError
    from znutar.records.orders import Letter
    from znutar.session.post import PostedTurn

    if session.view.ending:
        raise InputError(f"{save}: the game is over, so it takes no more orders")
    return PostedTurn(session, [Letter.read(path) for path in orders or ()])


def _say_back(session: "Session", posted: "PostedTurn", as_json: bool) -> None:
    from znutar.records import report

    said, cautions = posted.reading.said_back(), posted.cautions()
    data = report.position(session.view, session.seats, None) | {
        "read": [{"file": line.source, "line": line.number, "as": meaning} for line, meaning in said],
        "warnings": cautions,
    }
    lines = [f"{line.place}: {meaning}" for line, meaning in said] + [f"Warning: {text}" for text in cautions]
    emit(as_json, data, "\n".join([*lines, "The orders are legal. Nothing has been played."]))


def _post(session: "Session", save: Path, as_json: bool) -> None:
    from znutar.records import report

    view, seats, unsealed = session.view, session.seats, session.unsealed()
    text = report.report(view, seats, session.recent_events(), unsealed)
    session.save(save)
    emit(as_json, report.position(view, seats, unsealed) | {"report": text}, text)
