"""The `heuristic` crew."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ai.crew.deployment import deploy
from ai.crew.orders import give_orders
from ai.crew.weights import Weights
from ai.modules import answer
from game.chance import Dice
from game.decisions import Answer, Decision, Deployment, Orders
from game.pieces import CrewId
from game.view import View

__all__ = ["HeuristicCrew", "Weights"]


@dataclass(frozen=True)
class HeuristicCrew:
    weights: Weights = field(default_factory=Weights)

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Orders):
            return give_orders(view, draft, crew, self.weights.on_turn(view.turn))
        if isinstance(draft, Deployment):
            return deploy(view, draft, crew, self.weights)
        return answer(view, draft) if isinstance(draft, Answer) else draft
