"""The commands that open the window."""

from pathlib import Path
from typing import Annotated

import typer

from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.cli import game_options
from znutar.terminal import options
from znutar.window.toolkit import notices


def title() -> None:
    from znutar.modules import additions_of
    from znutar.window import launch

    notices.collect()
    launch.title(additions_of)


@options.sharing(game_options.GameOptions)
def play(
    game: game_options.GameOptions,
    save: Annotated[
        Path | None,
        typer.Argument(
            metavar="[SAVE]", parser=typed_path, help="A game to go on with. It is kept up to date as you play."
        ),
    ] = None,
) -> None:
    """Open the window straight into a game: by default, one human player against the heuristic GM."""
    from znutar.session import Session

    notices.collect()
    if save is None:
        session = game.new_game()
    else:
        session = game_options.reseated(Session.open(save), game.crew, game.monsters, game.think)
        for_new = {flag: getattr(game, flag) for flag in ("players", "names", "level", "seed", "system")}
        for_new |= {"set": game.settings, "sheet": game.sheets}
        if given := [f"--{flag}" for flag, value in for_new.items() if value not in (None, [])]:
            raise InputError(f"{save} is a game in progress, so it cannot take {', '.join(given)}")
        session.check_trusted()

    from znutar.modules import additions_of
    from znutar.window import launch

    launch.play(additions_of, session, save)


def replay(save: game_options.SavePath) -> None:
    """Step and scrub through a saved game in the window. The save is not changed."""
    from znutar.session import Session

    session = Session.open(save)

    from znutar.modules import additions_of
    from znutar.window import launch

    launch.replay(additions_of, session)
