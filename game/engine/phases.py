"""The kinds of phase that a rulebook is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from game.decisions import Decision, Fault
from game.engine.working_state import WorkingState
from game.pieces import Side
from game.view import Question, View

D = TypeVar("D", bound=Decision)


@dataclass(frozen=True, kw_only=True)
class _Phase:
    name: str
    deadly: bool = False
    """Something can die in it, so the end is checked after it."""
    resume: Callable[[WorkingState, Question, str], None] | None = None
    """For a phase that sets `turn.question` and returns: goes on from the answer, and may ask again."""
    then: str | None = None
    """The next phase, if it is not the next in the list."""


@dataclass(frozen=True, kw_only=True)
class Automatic(_Phase):
    run: Callable[[WorkingState], None]


@dataclass(frozen=True, kw_only=True)
class Choice(_Phase, Generic[D]):
    """A phase that waits for a side's decision, even if there is nothing to choose."""

    side: Side
    decision: type[D]
    faults: Callable[[View, D], list[Fault]]
    run: Callable[[WorkingState, D], None]


Phase: TypeAlias = Automatic | Choice[Any]
