"""The `mail` commands: a game played by written orders."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from userinput.errors import InputError
from userinput.paths import typed_path, with_wildcards_expanded
from znutar.cli import game_options
from znutar.cli.show import draw_map
from znutar.terminal import options
from znutar.terminal.help import CommandsByReader
from znutar.terminal.output import BAD_INPUT, emit, printable, warn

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
_GM_SEAT = "monsters"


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
    _check_outputs(save, with_map, inputs)
    session = game.new_game()
    _check_letters(session, letters, save, inputs)
    run_on(session)
    _post(session, save, as_json, with_map, letters, overwrite=force)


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
    _check_outputs(save, with_map and not dry_run, orders)
    _check_letters(session, letters, save, orders)
    posted = _read(session, save, orders)
    if dry_run:
        _say_back(session, posted, as_json)
    else:
        session.check_trusted()
        absent, conceding, passed_over = posted.absent(), posted.conceding(), posted.passed_over()
        posted.play(stand_in)
        _post(session, save, as_json, with_map, letters, absent=absent, conceding=conceding, passed_over=passed_over)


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
        key = None if which.strip().casefold() == _GM_SEAT else seat_named(which, session.seats, Side.CREW) or None
    except UnreadableError as error:
        raise InputError(f"SEAT: {error}; the seats are 1 to {len(session.seats.players)}, and {_GM_SEAT}") from None
    try:
        who = checked_who(who, Side.CREW if key else Side.MONSTERS)
    except InputError as error:
        raise InputError(f"WHO: {str(error).removeprefix('--crew: ').removeprefix('--monsters: ')}") from None
    _check_outputs(save, False, ())
    session.reseat(key, who, think, name=name)
    _check_letters(session, letters, save, ())
    texts = _letters(session, letters, (), ())
    session.save(save)
    seats = {_seat_word(key): {"name": it.name, "who": it.who} for key, it in session.seats.by_id().items()}
    lines = [f"Seat {word}: {it['name']}, played by {it['who']}" for word, it in seats.items()]
    if session.waiting and not session.needs_human():
        lines.append("No person is to play now: `mail turn` with no orders lets the bots go on.")
    emit(as_json, {"seats": seats, "letters": _write_letters(texts, as_json)}, "\n".join(lines))


@app.command()
def undo(
    save: game_options.SavePath, with_map: Map = True, letters: Letters = None, as_json: options.Json = False
) -> None:
    """Take the last turn back, and print its report again."""
    from znutar.session import Session

    session = Session.open(save)
    _check_letters(session, letters, save, ())
    try:
        session.undo()
    except InputError as error:
        raise InputError(f"{save}: {error}") from None
    _post(session, save, as_json, with_map, letters)


def _map_of(save: Path) -> Path:
    return save.with_name(f"{save.stem}-map.png")


def _check_outputs(save: Path, with_map: bool, inputs: Sequence[Path]) -> None:
    from znutar.storage.outputs import check_outputs

    check_outputs({"the save": save}, inputs, replacing_saves=True)
    if with_map and _map_of(save).is_file():  # A map that merely cannot be written does not stop the turn.
        check_outputs({"the map": _map_of(save)}, [save, *inputs])


def _seat_word(seat: int | None) -> str:
    return str(seat or _GM_SEAT)


def _check_letters(session: "Session", folder: Path | None, save: Path, inputs: Sequence[Path]) -> None:
    """A letter replaces only an older letter, and none that has been answered in place."""
    from userinput.text import read_bytes
    from znutar.mail.headings import is_unanswered
    from znutar.mail.letter import MAX_EMAIL_MEGABYTES
    from znutar.storage.outputs import check_folder, check_outputs

    if folder is None:
        return
    check_folder("--letters", folder, [save, _map_of(save)])
    for seat in session.seats.ids(human=True) if folder.is_dir() else ():
        check_outputs({"--letters": (path := folder / f"{_seat_word(seat)}.txt")}, [save, *inputs])
        if path.is_file() and not is_unanswered(read_bytes(path, MAX_EMAIL_MEGABYTES)):
            raise InputError(f"--letters: {path} is no unanswered letter, and would be lost: name another folder")


def _letters(
    session: "Session", folder: Path | None, absent: Sequence[str], conceding: Sequence[str]
) -> dict[Path, str]:
    from znutar.mail.briefing import Briefing, Notices
    from znutar.modules import presenter_of, vocabulary_of

    if folder is None:
        return {}
    briefing = Briefing(presenter_of(session.view.level), vocabulary_of(session.view.level), session)
    written = briefing.letters(Notices(absent, conceding))
    return {folder / f"{_seat_word(seat)}.txt": printable(text) for seat, text in written.items()}


def _write_letters(texts: Mapping[Path, str], as_json: bool) -> dict[str, str]:
    """The game is saved by now, so a letter that cannot be written is only a warning."""
    from znutar.storage import files

    written = {}
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            files.write(path, text.encode())
            written[path.stem] = str(path)
        except (InputError, OSError) as error:
            warn(f"The game is saved, but the letter {path} was not written: {error}")
    if written and not as_json:
        warn(f"The letters are {', '.join(written.values())}.")
    return written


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


def _post(
    session: "Session",
    save: Path,
    as_json: bool,
    with_map: bool,
    letters: Path | None,
    *,
    overwrite: bool = False,
    absent: Sequence[str] = (),
    conceding: Sequence[str] = (),
    passed_over: Sequence[str] = (),
) -> None:
    from znutar.mail import report
    from znutar.modules import presenter_of
    from znutar.text.position import position

    view, seats, secrets = session.view, session.seats, session.seed_and_effects()
    presenter = presenter_of(view.level)
    text = report.report(presenter, view, seats, session.recent_events(), secrets, absent, conceding)
    texts = _letters(session, letters, absent, conceding)
    session.save(save, overwrite=overwrite)
    written = _write_letters(texts, as_json)
    drawn = None
    try:
        if with_map:
            draw_map(session, drawn := _map_of(save))
    except Exception as error:  # The turn is saved, so whatever ails pygame must not cost the report.
        drawn = None
        warn(f"The turn is saved, but its map was not drawn: {error}")
    more: dict[str, object] = {
        "report": text,
        "map": drawn and str(drawn),
        "absent": absent,
        "passed_over": passed_over,
    }
    more |= {"conceding": conceding, "letters": written}
    emit(as_json, position(presenter, view, seats, secrets) | more, text)
    # Apart from the report, which goes to every player.
    for line in passed_over:
        warn(line)
    if drawn and not as_json:
        warn(f"The map is in {drawn}.")
