"""What a `mail` command writes and prints: the save, its map, the letters and the report."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from userinput.errors import InputError
from znutar.cli.show import draw_map
from znutar.terminal.output import emit, printable, warn

if TYPE_CHECKING:
    from znutar.session import Session

GM_SEAT = "monsters"


def _map_of(save: Path) -> Path:
    return save.with_name(f"{save.stem}-map.png")


def check_save_and_map(save: Path, with_map: bool, inputs: Sequence[Path]) -> None:
    from znutar.storage.outputs import check_outputs

    check_outputs({"the save": save}, inputs, replacing_saves=True)
    if with_map and _map_of(save).is_file():  # A map that merely cannot be written does not stop the turn.
        check_outputs({"the map": _map_of(save)}, [save, *inputs])


def seat_word(seat: int | None) -> str:
    return str(seat or GM_SEAT)


def check_letters(session: "Session", folder: Path | None, save: Path, inputs: Sequence[Path]) -> None:
    """A letter replaces only an older letter, and none that has been answered in place."""
    from userinput.text import read_bytes
    from znutar.mail.headings import is_unanswered
    from znutar.mail.letter import MAX_EMAIL_MEGABYTES
    from znutar.storage.outputs import check_folder, check_outputs

    if folder is None:
        return
    check_folder("--letters", folder, [save, _map_of(save)])
    for seat in session.seats.ids(human=True) if folder.is_dir() else ():
        check_outputs({"--letters": (path := folder / f"{seat_word(seat)}.txt")}, [save, *inputs])
        if path.is_file() and not is_unanswered(read_bytes(path, MAX_EMAIL_MEGABYTES)):
            raise InputError(f"--letters: {path} is no unanswered letter, and would be lost: name another folder")


def letter_texts(
    session: "Session", folder: Path | None, absent: Sequence[str], conceding: Sequence[str]
) -> dict[Path, str]:
    from znutar.mail.briefing import Briefing, Notices
    from znutar.modules import presenter_of, vocabulary_of

    if folder is None:
        return {}
    briefing = Briefing(presenter_of(session.view.level), vocabulary_of(session.view.level), session)
    written = briefing.letters(Notices(absent, conceding))
    return {folder / f"{seat_word(seat)}.txt": printable(text) for seat, text in written.items()}


def write_letters(texts: Mapping[Path, str], as_json: bool) -> dict[str, str]:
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


def post(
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
    texts = letter_texts(session, letters, absent, conceding)
    session.save(save, overwrite=overwrite)
    written = write_letters(texts, as_json)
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
