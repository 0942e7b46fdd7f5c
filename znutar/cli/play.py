"""The commands that open the window."""

from pathlib import Path
from typing import Annotated

import typer

from znutar import notices
from znutar.cli import options


def title(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        from znutar.window import launch

        notices.collect()
        launch.title()


@options.sharing(options.GameOptions)
def play(
    game: options.GameOptions,
    save: Annotated[
        Path | None, typer.Argument(metavar="[SAVE]", help="A game to go on with. It is kept up to date as you play.")
    ] = None,
) -> None:
    """Open the window straight into a game: by default, one human player against the heuristic GM."""
    from userinput.errors import InputError
    from znutar.session import Session

    notices.collect()
    if save is None:
        session = game.new_game()
    else:
        session = options.reseated(Session.open(save), game.crew, game.monsters, game.think)
        for_new = {flag: getattr(game, flag) for flag in ("players", "names", "level", "seed", "system")}
        for_new |= {"set": game.settings, "sheet": game.sheets}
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
