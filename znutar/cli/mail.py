"""The `mail` commands: a game played by written orders."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from userinput.errors import InputError
from znutar.cli import game_options
from znutar.cli.show import draw_map
from znutar.terminal import options
from znutar.terminal.output import emit, warn

if TYPE_CHECKING:
    from znutar.mail.posted_turn import PostedTurn
    from znutar.session import Session

app = typer.Typer(help="Play by written orders.", no_args_is_help=True, rich_markup_mode=None)

OrderFiles = Annotated[list[Path] | None, Argument(metavar="ORDERS", help="The orders files.", show_default=False)]
Map = Annotated[bool, Option("--map/--no-map", help="Draw the map beside the save, as SAVE-map.png.")]


@app.command()
@options.sharing(game_options.GameOptions)
def new(
    game: game_options.GameOptions,
    save: game_options.SavePath,
    force: Annotated[bool, Option("--force", help="Overwrite SAVE if it exists.")] = False,
    with_map: Map = True,
    as_json: options.Json = False,
) -> None:
    """Start a game, run it up to a human side's turn, and print the report."""
    from znutar.mail.posted_turn import run_on
    from znutar.storage import files

    files.check_new(save, force)
    inputs = [Path(game.level_name), *(Path(sheet.partition("=")[2]) for sheet in game.sheets or ())]
    _check_outputs(save, with_map, [path for path in inputs if path.is_file()])
    session = game.new_game()
    run_on(session)
    _post(session, save, as_json, with_map, overwrite=force)


@app.command()
def turn(
    save: game_options.SavePath,
    orders: OrderFiles = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say how each line was read, and play nothing.")] = False,
    missing: Annotated[
        str | None, Option("--missing", metavar="BOT", help="A bot to play for the players who sent no orders.")
    ] = None,
    with_map: Map = True,
    crew: game_options.CrewWho = None,
    monsters: game_options.MonstersWho = None,
    think: game_options.Think = 1.0,
    as_json: options.Json = False,
) -> None:
    """Play the waiting side's turn from ORDERS, run on to a human side's next turn, and print the report."""
    from game.pieces import Side
    from znutar.session import Session
    from znutar.session.bots import checked_who

    session = game_options.reseated(Session.open(save), crew, monsters, think)
    stand_in = checked_who(missing, Side.CREW, humans=False) if missing else None
    if not (orders or stand_in) and session.needs_human():
        raise InputError("name at least one orders file; an empty one passes the turn")
    _check_outputs(save, with_map and not dry_run, orders or ())
    posted = _read(session, save, orders)
    if dry_run:
        _say_back(session, posted, as_json)
    else:
        session.check_trusted()
        absent, passed_over = posted.absent(), posted.passed_over()
        posted.play(stand_in)
        _post(session, save, as_json, with_map, absent=absent, passed_over=passed_over)


@app.command()
def status(save: game_options.SavePath, orders: OrderFiles = None, as_json: options.Json = False) -> None:
    """Say who still owes orders, given the files that have come in."""
    from znutar.session import Session

    session = Session.open(save)
    view, waiting = session.view, session.waiting
    owing = _read(session, save, orders).absent() if waiting else []
    state = f"Still to send orders: {', '.join(owing)}." if owing else "All orders are in."
    text = f"Turn {view.turn}, the {waiting.side} to play. {state}" if waiting else "The game is over."
    emit(as_json, {"turn": view.turn, "next": waiting and waiting.side, "owing": owing}, text)


@app.command()
def undo(save: game_options.SavePath, with_map: Map = True, as_json: options.Json = False) -> None:
    """Take the last turn back, and print its report again."""
    from znutar.session import Session

    session = Session.open(save)
    try:
        session.undo()
    except InputError as error:
        raise InputError(f"{save}: {error}") from None
    _post(session, save, as_json, with_map)


def _map_of(save: Path) -> Path:
    return save.with_name(f"{save.stem}-map.png")


def _check_outputs(save: Path, with_map: bool, inputs: Sequence[Path]) -> None:
    from znutar.storage.outputs import check_outputs

    check_outputs({"the save": save}, inputs, replacing_saves=True)
    if with_map and _map_of(save).is_file():  # A map that merely cannot be written does not stop the turn.
        check_outputs({"the map": _map_of(save)}, [save, *inputs])


def _read(session: "Session", save: Path, orders: list[Path] | None) -> "PostedTurn":
    from znutar.mail.letter import Letter
    from znutar.mail.posted_turn import PostedTurn
    from znutar.modules import presenter_of, vocabulary_of

    if session.view.ending:
        raise InputError(f"{save}: the game is over, so it takes no more orders")
    level, letters = session.view.level, [Letter.read(path) for path in orders or ()]
    return PostedTurn(presenter_of(level), vocabulary_of(level), session, letters)


def _say_back(session: "Session", posted: "PostedTurn", as_json: bool) -> None:
    from znutar.text.position import position

    said, forecast = posted.reading.said_back(), posted.forecast()
    cautions = [*forecast.warnings, *(f"There are no orders from {name}." for name in posted.absent())]
    data = position(posted.reading.presenter, session.view, session.seats, None) | {
        "read": [{"file": line.source, "line": line.number, "as": meaning} for line, meaning in said],
        "warnings": cautions,
        **forecast.json(),
        "absent": posted.absent(),
        "passed_over": posted.passed_over(),
    }
    lines = [f"{line.place}: {meaning}" for line, meaning in said]
    lines += [*forecast.lines(session.view), *(f"Warning: {text}" for text in cautions)]
    emit(as_json, data, "\n".join([*lines, "The orders are legal. Nothing has been played."]))


def _post(
    session: "Session",
    save: Path,
    as_json: bool,
    with_map: bool,
    *,
    overwrite: bool = False,
    absent: Sequence[str] = (),
    passed_over: Sequence[str] = (),
) -> None:
    from znutar.mail import report
    from znutar.modules import presenter_of
    from znutar.text.position import position

    view, seats, secrets = session.view, session.seats, session.seed_and_effects()
    presenter = presenter_of(view.level)
    text = report.report(presenter, view, seats, session.recent_events(), secrets, absent)
    session.save(save, overwrite=overwrite)
    drawn = None
    try:
        if with_map:
            draw_map(session, drawn := _map_of(save))
    except Exception as error:  # The turn is saved, so whatever ails pygame must not cost the report.
        drawn = None
        warn(f"The turn is saved, but its map was not drawn: {error}")
    more = {"report": text, "map": drawn and str(drawn), "absent": absent, "passed_over": passed_over}
    emit(as_json, position(presenter, view, seats, secrets) | more, text)
    # Apart from the report, which goes to every player.
    for line in passed_over:
        warn(line)
    if drawn and not as_json:
        warn(f"The map is in {drawn}.")
