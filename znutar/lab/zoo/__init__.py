"""The game as a PettingZoo environment. It needs the `rl` extra."""

from collections.abc import Iterable
from pathlib import Path

from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

import levels
from game.pieces import Side
from znutar.lab.zoo.environment import Environment, Options
from znutar.session.bots import checked_who
from znutar.storage.seats import HUMAN, Seats

__all__ = ["env"]


def env(
    level: str | Path = levels.DEFAULT,
    settings: Iterable[str] = (),
    render_mode: str | None = None,
    *,
    crew: str | None = None,
    monsters: str | None = None,
    think: float = 1.0,
    extended: bool = False,
    secrets: bool = False,
) -> AECEnv:
    """`level` and `settings` are as for `--level` and `--set`. `render_mode` is "ansi", "human" or None.

    `crew` or `monsters` names a bot to play that side, with `think` as for `--think`. `extended` adds the rule modules'
    state to each observation, and `secrets` adds every weapon's true effect to `state()`.
    """
    if crew is not None and monsters is not None:
        raise ValueError("name a bot for the crew or for the monsters: with both, no agent is left")
    if not 0 < think <= 1000:
        raise ValueError(f"think must be above 0, and at most 1000, not {think}")
    seats = Seats.of(crew=_who(crew, Side.CREW), monsters=_who(monsters, Side.MONSTERS), think=think)
    options = Options(seats, extended, secrets)
    return OrderEnforcingWrapper(Environment(levels.load(level, settings), options, render_mode))


def _who(bot: str | None, side: Side) -> str:
    return HUMAN if bot is None else checked_who(bot, side, humans=False)
