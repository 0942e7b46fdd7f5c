"""The `mail` commands: a game played by written orders."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from userinput.errors import InputError
from userinput.paths import typed_path, with_wildcards_expanded
from znutar.cli import game_options
from znutar.cli.mail_outputs import (
    GM_SEAT,
    check_letters,
    check_save_and_map,
    letter_texts,
    post,
    seat_word,
    write_letters,
)
from znutar.terminal import options
from znutar.terminal.help import CommandsByReader
from znutar.terminal.output import BAD_INPUT, emit, warn

if TYPE_CHECKING:
    from znutar.mail.posted_turn import PostedTurn
    from znutar.session import Session

app = typer.Typer(
    cls=CommandsByReader,
    help="Run a game that is played by written orders.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

OrderFiles = Annotated[
    list[Path] | None, Argument(metavar="ORDERS", parser=typed_path, help="The orders files.", show_default=False)
]
Map = Annotated[bool, Option("--map/--no-map", help="Draw the map beside the save, as SAVE-map.png.")]
Letters = Annotated[
    Path | None,
    Option(
        "--letters", metavar="DIR", parser=typed_path, help="Also write each human player a letter, as DIR/SEAT.txt."
    ),
]


@app.command()
@options.sharing(game_options.GameOptions)
def new(
    game: game_options.GameOptions,
    save: game_options.SavePath,
    force: Annotated[bool, Option("--force", help="Overwrite SAVE if it exists.")] = False,
    with_map: Map = True,
    letters: Letters = None,
    as_json: options.Json = False,
) -> None:
    """Start a game, run it up to a human side's turn, and print the report."""
    from znutar.mail.posted_turn import run_on
    from znutar.storage import files

    files.check_new(save, force)
    inputs = [typed_path(game.level_name), *(typed_path(sheet.partition("=")[2]) for sheet in game.sheets or ())]
    inputs = [path for path in inputs if path.is_file()]
    check_save_and_map(save, with_map, inputs)
    session = game.new_game()
    check_letters(session, letters, save, inputs)
    run_on(session)
    post(session, save, as_json, with_map, letters, overwrite=force)


@app.command()
def turn(
    save: game_options.SavePath,
    orders: OrderFiles = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say how each line was read, and play nothing.")] = False,
    missing: Annotated[
        str | None, Option("--missing", metavar="BOT", help="A bot to play for the players who sent no orders.")
    ] = None,
    with_map: Map = True,
    letters: Letters = None,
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
    orders = with_wildcards_expanded(orders or ())
    if not (orders or stand_in) and session.needs_human():
        raise InputError("name at least one orders file; an empty one passes the turn")
    check_save_and_map(save, with_map and not dry_run, orders)
    check_letters(session, letters, save, orders)
    posted = _read(session, save, orders)
    if dry_run:
        _say_back(session, posted, as_json)
    else:
        session.check_trusted()
        absent, conceding, passed_over = posted.absent(), posted.conceding(), posted.passed_over()
        posted.play(stand_in)
        post(session, save, as_json, with_map, letters, absent=absent, conceding=conceding, passed_over=passed_over)


@app.command()
def status(save: game_options.SavePath, orders: OrderFiles = None, as_json: options.Json = False) -> None:
    """Say who still owes orders, given the files that have come in, and what is wrong with those."""
    from znutar.mail.status import standings
    from znutar.modules import presenter_of, vocabulary_of
    from znutar.session import Session

    session = Session.open(save)
    view, waiting, orders = session.view, session.waiting, with_wildcards_expanded(orders or ())
    players = standings(presenter_of(view.level), vocabulary_of(view.level), session, orders) if waiting else []
    owing = [player.name for player in players if player.name and player.state != "in"]
    faulty = [file for player in players if player.faults for file in player.files]
    state = f"Still to send orders: {', '.join(owing)}." if owing else "" if faulty else "All orders are in."
    text = f"Turn {view.turn}, the {waiting.side} to play. {state}" if waiting else "The game is over."
    data = {
        "turn": view.turn,
        "next": waiting and waiting.side,
        "owing": owing,
        "players": [it.json() for it in players],
    }
    details = [player.text() for player in sorted(players, key=lambda it: bool(it.faults))] if orders else []
    emit(as_json, data, "\n".join([text, *details]).strip())
    if faulty:
        warn(f"The turn cannot be played yet from {', '.join(faulty)}.")
        raise typer.Exit(BAD_INPUT)


@app.command()
def seat(
    save: game_options.SavePath,
    which: Annotated[str, Argument(metavar="SEAT", help="A player's number or name, or monsters.", show_default=False)],
    who: Annotated[str, Argument(metavar="WHO", help=f"{game_options.BOTS}; or human.", show_default=False)],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="A new name for the seat.")] = None,
    think: game_options.Think = 1.0,
    letters: Letters = None,
    as_json: options.Json = False,
) -> None:
    """Give a seat to a bot or to a person. It keeps its crew and its score, and nothing is played."""
    from game.pieces import Side
    from znutar.mail.headers import seat_named
    from znutar.mail.names import UnreadableError
    from znutar.session import Session
    from znutar.session.bots import checked_who

    session = Session.open(save)
    try:
        key = None if which.strip().casefold() == GM_SEAT else seat_named(which, session.seats, Side.CREW) or None
    except UnreadableError as error:
        raise InputError(f"SEAT: {error}; the seats are 1 to {len(session.seats.players)}, and {GM_SEAT}") from None
    try:
        who = checked_who(who, Side.CREW if key else Side.MONSTERS)
    except InputError as error:
        raise InputError(f"WHO: {str(error).removeprefix('--crew: ').removeprefix('--monsters: ')}") from None
    check_save_and_map(save, False, ())
    session.reseat(key, who, think, name=name)
    check_letters(session, letters, save, ())
    texts = letter_texts(session, letters, (), ())
    session.save(save)
    seats = {seat_word(key): {"name": it.name, "who": it.who} for key, it in session.seats.by_id().items()}
    lines = [f"Seat {word}: {it['name']}, played by {it['who']}" for word, it in seats.items()]
    if session.waiting and not session.needs_human():
        lines.append("No person is to play now: `mail turn` with no orders lets the bots go on.")
    emit(as_json, {"seats": seats, "letters": write_letters(texts, as_json)}, "\n".join(lines))


@app.command()
def undo(
    save: game_options.SavePath, with_map: Map = True, letters: Letters = None, as_json: options.Json = False
) -> None:
    """Take the last turn back, and print its report again."""
    from znutar.session import Session

    session = Session.open(save)
    check_letters(session, letters, save, ())
    try:
        session.undo()
    except InputError as error:
        raise InputError(f"{save}: {error}") from None
    post(session, save, as_json, with_map, letters)


def _read(session: "Session", save: Path, orders: Sequence[Path]) -> "PostedTurn":
    from znutar.mail.letter import Letter
    from znutar.mail.posted_turn import PostedTurn
    from znutar.modules import presenter_of, vocabulary_of

    if session.view.ending:
        raise InputError(f"{save}: the game is over, so it takes no more orders")
    level, letters = session.view.level, [Letter.read(path) for path in orders]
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
