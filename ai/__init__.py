"""The bots, by name. They see only a View."""

from collections.abc import Callable

from ai.baselines import IdleCrew, RandomCrew, RandomGM
from ai.bot import Bot
from ai.crew import HeuristicCrew
from ai.easy import EASY_CREW, EasyGM
from ai.field import STYLES
from ai.gm import HeuristicGM
from ai.search.crew import SearchCrew
from ai.search.gm import SearchGM
from game.pieces import Side

__all__ = ["Bot", "make", "names"]

_BOTS: dict[Side, dict[str, Callable[[float], Bot]]] = {
    Side.CREW: {
        "heuristic": lambda think: HeuristicCrew(),
        "random": lambda think: RandomCrew(),
        "idle": lambda think: IdleCrew(),
        "search": SearchCrew,
        "easy": lambda think: EASY_CREW,
        "normal": lambda think: HeuristicCrew(),
        "hard": SearchCrew,
    },
    Side.MONSTERS: {
        "heuristic": lambda think: HeuristicGM(),
        "random": lambda think: RandomGM(),
        "search": SearchGM,
        "easy": lambda think: EasyGM(),
        "normal": lambda think: HeuristicGM(),
        "hard": SearchGM,
    },
}


def names(side: Side) -> list[str]:
    return [*_BOTS[side], *STYLES[side]]


def make(name: str, side: Side, think: float = 1.0) -> Bot:
    """The bot called `name`. `think` scales the effort of a bot that looks ahead."""
    if name not in names(side):
        raise ValueError(f"the {side} have no bot {name!r}: use {' or '.join(names(side))}")
    return STYLES[side].get(name) or _BOTS[side][name](think)
