"""The `show` command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.cli import game_options
from znutar.cli.check import is_save
from znutar.terminal import options
from znutar.terminal.output import emit

if TYPE_CHECKING:
    from znutar.session import Session


def show(
    file: Annotated[
        Path,
        Argument(
            metavar="SAVE_OR_LEVEL",
            parser=typed_path,
            help="A save, a level's name or a level file.",
            show_default=False,
        ),
    ],
    png: Annotated[
        Path | None, Option("--png", metavar="FILE", parser=typed_path, help="Also draw the map. It needs no display.")
    ] = None,
    secrets: Annotated[bool, Option("--secrets", help="Include the seed and every weapon's effect.")] = False,
    settings: game_options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Print a save's position, as the players know it, or where a level's pieces start."""
    from znutar.storage.outputs import kind_of

    kind = kind_of(file)
    if kind == "sheet":
        raise InputError(f"{file}: this is a character sheet, and not a save or a level")
    by_name = file.suffix.lower() == ".toml" or not os.path.isfile(file)  # noqa: PTH113 - it never raises
    if not is_save(file) and (kind == "level" or by_name):
        if secrets:
            raise InputError("--secrets: a level has no seed and no deal yet; it is for a save")
        _show_level(file, settings or [], png, as_json)
    elif settings:
        raise InputError("--set: a save keeps the level that it began with; it is for a level")
    else:
        _show_save(file, png, secrets, as_json)


def _show_level(name: Path, settings: list[str], png: Path | None, as_json: bool) -> None:
    import levels
    from game import machine
    from znutar.storage import files
    from znutar.storage.outputs import check_outputs
    from znutar.text.level_outline import Outline

    blueprint = levels.load(name, settings, [files.user_levels()])
    view = machine.start(blueprint.level, seed=0)[0].view
    if png:
        check_outputs({"--png": png}, [name])
        from znutar.modules import additions_of
        from znutar.window.level_picture import level_png

        files.write(png, level_png(additions_of(view.level), view, blueprint.deck))
    outline = Outline.of(view)
    notes = blueprint.drawing_notes()
    emit(as_json, outline.json() | {"notes": notes}, "\n".join([outline.text(), *(f"Note: {it}" for it in notes)]))


def _show_save(save: Path, png: Path | None, secrets: bool, as_json: bool) -> None:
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
