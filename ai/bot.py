"""What every bot is."""

from collections.abc import Sequence
from typing import Protocol

from game.chance import Dice
from game.decisions import Decision
from game.pieces import CrewId
from game.view import View


class Bot(Protocol):
    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        """Return a legal decision of the same kind as `draft`, which keeps everything that `draft` already says.

        For the crew, decide only for `crew`, who are awake and not in the draft. For the monsters, `crew` is empty:
        decide whatever the draft leaves out. Keep no memory between calls, and take all randomness from `dice`.
        """
        ...
