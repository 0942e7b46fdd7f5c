"""The commands that open the window."""

from pathlib import Path
from typing import Annotated

import typer

from znutar.cli import options


def title(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from znutar.window import launch

        launch.title()


def play(
    save: Annotated[
        Path | None, typer.Argument(metavar="[SAVE]", help="A game to go on with. It is kept up to date as you play.")
    ] = None,
    players: options.Players = None,
    names: options.PlayerNames = None,
    crew: options.CrewWho = None,
    monsters: options.MonstersWho = None,
    think: options.Think = 1.0,
    level: options.Level = None,
    seed: options.Seed = None,
    system: options.System = None,
    settings: options.Settings = None,
) -> None:
    """Open the window straight into a game: by default, one human player against the heuristic GM."""
    from levels import InputError
    from znutar.session import Session

    if save is None:
        session = options.new_game(
            options.blueprint(level, system, settings), seed, players, names, crew, monsters, think
        )
    else:
        session = options.reseated(Session.open(save), crew, monsters, think)
        for_new = {"players": players, "names": names, "level": level, "seed": seed, "system": system, "set": settings}
        if given := [f"--{flag}" for flag, value in for_new.items() if value not in (None, [])]:
            raise InputError(f"{save} is a game in progress, so it cannot take {', '.join(given)}")
        session.check_trusted()

    from znutar.window import launch

    launch.play(session, save)


def replay(save: options.SavePath) -> None:
    """Step and scrub through a saved game in the window. The save is not changed."""
    from znutar.session import Session

    session = Session.open(save)

    from znutar.window import launch

    launch.replay(session)
