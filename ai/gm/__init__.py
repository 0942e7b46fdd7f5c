"""The `heuristic` GM."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ai.gm.attacks import choose_attacks
from ai.gm.growth import choose_growth
from ai.gm.moves import choose_moves
from ai.gm.outbreak import place_outbreak
from ai.gm.weights import Weights
from ai.modules import answer
from game.chance import Dice
from game.decisions import Answer, Attacks, Decision, Growth, Moves, Outbreak
from game.pieces import CrewId
from game.view import View

__all__ = ["HeuristicGM", "Weights"]


@dataclass(frozen=True)
class HeuristicGM:
    weights: Weights = field(default_factory=Weights)

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Growth) and draft.stage is None:
            return choose_growth(view, self.weights)
        if isinstance(draft, Moves):
            return choose_moves(view, draft, self.weights)
        if isinstance(draft, Attacks):
            return choose_attacks(view, draft, self.weights)
        if isinstance(draft, Outbreak):
            return place_outbreak(view, draft, self.weights)
        return answer(view, draft) if isinstance(draft, Answer) else draft
