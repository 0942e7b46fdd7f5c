"""The game as a PettingZoo environment. It needs the `rl` extra."""

from collections.abc import Iterable
from pathlib import Path

from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

import levels
from znutar.lab.zoo.environment import Environment

__all__ = ["env"]


def env(level: str | Path = levels.DEFAULT, settings: Iterable[str] = (), render_mode: str | None = None) -> AECEnv:
    """`level` and `settings` are as for `--level` and `--set`. `render_mode` is "ansi", "human" or None."""
    return OrderEnforcingWrapper(Environment(levels.load(level, settings), render_mode))
