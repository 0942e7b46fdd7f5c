"""The `search` GM: it makes several plans, simulates each, and plays the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ai.gm import HeuristicGM, Weights
from ai.search.race import TWEAK, Budget, distinct, race, rollout_cost, turns_for
from game import drafts
from game.chance import Dice
from game.decisions import Attacks, Decision, Growth, Moves, Outbreak
from game.model.level import Placement
from game.pieces import CrewId, Side
from game.rules import growth, outbreak
from game.rules.monster_moves import MonsterRoutes
from game.view import View

_BUDGET_SHARES: dict[type[Decision], float] = {Outbreak: 1.0, Growth: 0.45, Moves: 0.4, Attacks: 0.15}
"""The share of a turn's budget that each decision gets. The outbreak is a turn by itself."""
_WEIGHTS = (
    Weights(),
    Weights(massing=0.1, armed=2.5, compactness=1.0),
    Weights(massing=-0.05, fists=0.0, armed=0.0, officer=0.0, babies_in_front=False),
    Weights(exposure=0.1, officer=1.5, meal=2.5, denial=0.0),
    Weights(exposure=-0.03, fists=1.5, meal=0.0, hideout=0.0),
)
_HEAD_START = 0.03
"""Added to the first plan's score, so that another plan does not replace it by luck alone."""


@dataclass(frozen=True)
class SearchGM:
    think: float = 1.0

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        budget = Budget(turns_for(view, Side.MONSTERS) * self.think * _BUDGET_SHARES.get(type(draft), 0.0))
        plans = [HeuristicGM().complete(view, draft, (), dice)]
        if isinstance(draft, Growth):
            if draft.stage is None:
                plans += map(Growth, growth.growth_options(view))
        else:
            plans += [
                HeuristicGM(each).complete(view, draft, (), dice) for each in _WEIGHTS[1:] if budget.afford(TWEAK)
            ]
        plans = distinct(plans)
        if not isinstance(draft, Outbreak | Moves):
            return race(view, Side.MONSTERS, plans, budget, dice, [_HEAD_START])
        # Each heat races the best so far against variations on it.
        heats = 4 if isinstance(draft, Outbreak) else 1
        share = budget.left / heats
        for _ in range(heats):
            heat, others = Budget(share), _variations(view, draft, plans[0], dice)
            while len(plans) < min(16, share / rollout_cost(view, draft) / 4) and heat.afford(
                TWEAK, reserve=share * 0.9
            ):
                plans = distinct([*plans, next(others, plans[0])])
            plans = [race(view, Side.MONSTERS, plans, heat, dice, [_HEAD_START])]
        return plans[0]


def _variations(view: View, draft: Decision, best: Decision, dice: Dice) -> Iterator[Decision]:
    if isinstance(draft, Outbreak) and isinstance(best, Outbreak):
        return _other_outbreaks(view, draft, best, dice)
    assert isinstance(draft, Moves) and isinstance(best, Moves)
    return _other_moves(view, draft, best, dice)


def _other_moves(view: View, draft: Moves, best: Moves, dice: Dice) -> Iterator[Moves]:
    """Send all who can to one area, and then single monsters elsewhere."""
    routes = MonsterRoutes(view)
    options = {number: routes.options(view.monsters[number]) for number in best.areas if number not in draft.areas}
    for goal in dice.shuffled(dict.fromkeys(area for areas in options.values() for area in areas)):
        yield Moves(best.areas | {number: goal for number, areas in options.items() if goal in areas})
    for number, area in dice.shuffled((number, area) for number, areas in options.items() for area in areas):
        yield Moves(best.areas | {number: area})


def _other_outbreaks(view: View, draft: Outbreak, best: Outbreak, dice: Dice) -> Iterator[Outbreak]:
    """Swap monsters, or move them to the edge of the group. What the rules refuse comes back unchanged."""
    free, neighbours = outbreak.open_areas(view), view.level.ship.neighbours
    unfixed = range(len(draft.placements), len(best.placements))
    while unfixed:
        placed = list(best.placements)
        for _ in range(3):
            changed, one, other = placed.copy(), dice.pick(unfixed), dice.pick(unfixed)
            taken = [placement.area for placement in placed]
            frontier = [
                area for infested in taken for area in neighbours[infested] if area in free and area not in taken
            ]
            if frontier and dice.below(2):
                changed[one] = Placement(placed[one].stage, dice.pick(frontier))
            else:
                changed[one] = Placement(placed[one].stage, placed[other].area)
                changed[other] = Placement(placed[other].stage, placed[one].area)
            if not drafts.faults(view, Outbreak(tuple(changed))):
                placed = changed
        yield Outbreak(tuple(placed))
