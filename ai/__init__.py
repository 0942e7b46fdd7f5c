"""The bots, by name. They see only a View."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ai.baselines import IdleCrew, RandomCrew, RandomGM
from ai.crew import HeuristicCrew
from ai.easy import EasyCrew, EasyGM
from ai.gm import HeuristicGM
from ai.search.crew import SearchCrew
from ai.search.gm import SearchGM
from game.chance import Dice
from game.decisions import Decision
from game.pieces import CrewId, Side
from game.view import View


class Bot(Protocol):
    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        """Return a legal decision of the same kind as `draft`, which keeps everything that `draft` already says.

        For the crew, decide only for `crew`, who are awake and not in the draft. For the monsters, `crew` is empty:
        decide whatever the draft leaves out. Keep no memory between calls, and take all randomness from `dice`.
        """
        ...


_BOTS: dict[Side, dict[str, Callable[[float], Bot]]] = {
    Side.CREW: {
        "heuristic": lambda think: HeuristicCrew(),
        "random": lambda think: RandomCrew(),
        "idle": lambda think: IdleCrew(),
        "search": SearchCrew,
        "easy": lambda think: EasyCrew(),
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
    return list(_BOTS[side])


def make(name: str, side: Side, think: float = 1.0) -> Bot:
    """The bot called `name`. `think` scales the effort of a bot that looks ahead."""
    if name not in _BOTS[side]:
        raise ValueError(f"the {side} have no bot {name!r}: use {' or '.join(names(side))}")
    return _BOTS[side][name](think)
