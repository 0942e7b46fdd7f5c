"""The `search` GM: it races several plans, and spends what is left of its budget on improving the winner."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ai.gm import HeuristicGM
from ai.search.climb import climb
from ai.search.gm_variations import OTHER_STYLES, other_attacks, other_moves, other_outbreaks
from ai.search.race import TWEAK, Budget, distinct, race, rollout_cost, turns_for
from game.chance import Dice
from game.decisions import Attacks, Decision, Growth, Moves, Outbreak
from game.pieces import CrewId, Side
from game.rules import growth
from game.view import View


class _Climb(NamedTuple):
    changes: Callable[[View, Any, Dice, Any], Iterator[Any]]
    worlds: int
    doubt: float


_BUDGET_SHARES: dict[type[Decision], float] = {Outbreak: 0.9, Growth: 0.25, Moves: 0.45, Attacks: 0.3}
"""The share of a turn's budget that each decision gets. The outbreak is a turn by itself."""
_CLIMBS: dict[type[Decision], _Climb] = {
    # No die falls before an outbreak is judged, so one world for each style of crew is enough.
    Outbreak: _Climb(other_outbreaks, worlds=5, doubt=0.5),
    Moves: _Climb(other_moves, worlds=20, doubt=1.0),
    Attacks: _Climb(other_attacks, worlds=20, doubt=1.0),
}
_MOST_RUNNERS, _ROLLOUTS_EACH = 16, 4
_HEAD_START = 0.03
"""Added to the first plan's score, so that another plan does not replace it by luck alone."""


@dataclass(frozen=True)
class SearchGM:
    think: float = 1.0

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        budget = Budget(turns_for(view, Side.MONSTERS) * self.think * _BUDGET_SHARES.get(type(draft), 0.0))
        plans = [HeuristicGM().complete(view, draft, (), dice)]
        if isinstance(draft, Growth):
            plans += map(Growth, growth.growth_options(view) if draft.stage is None else ())
        else:
            plans += [HeuristicGM(it).complete(view, draft, (), dice) for it in OTHER_STYLES if budget.afford(TWEAK)]
        plans = distinct(plans)
        if type(draft) not in _CLIMBS:
            return race(view, Side.MONSTERS, plans, budget, dice, [_HEAD_START])
        changes, worlds, doubt = _CLIMBS[type(draft)]
        room = min(_MOST_RUNNERS, int(budget.left / rollout_cost(view, draft) / _ROLLOUTS_EACH))
        extras = islice(changes(view, draft, dice, plans[0]), max(0, room - len(plans)))
        plans = distinct([*plans, *(it for it in extras if budget.afford(TWEAK))])
        best = race(view, Side.MONSTERS, plans, budget, dice, [_HEAD_START])
        return climb(view, best, partial(changes, view, draft, dice), worlds, doubt, budget, dice)
