"""The `search` crew."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ai.crew import HeuristicCrew
from ai.crew.orders import CrewAssessment, urgent_orders
from ai.modules import has_last_resort
from ai.search import rollout
from ai.search.features import FeatureFinder
from ai.search.race import APPRAISAL, PLAN, ROLLOUT, TWEAK, Budget, distinct, race, turns_for
from ai.search.rollout import self_destructs
from ai.search.variations import STYLES, other_orders
from game import drafts
from game.chance import Dice
from game.decisions import Decision, Deployment, Orders
from game.model.level import Trait
from game.pieces import CrewId, Side
from game.rules.orders import Plan
from game.view import View

_RACE_SHARE = 0.2
_TRUST = 30
"""An appraisal has no noise, so it counts as this many rollouts."""
_LEAST_GAIN = 0.004
"""In log-odds. A smaller gain is likelier to be a flaw in the value function than in the order."""
_TRIES = 14
"""The orders tried for one crew member before the next has his turn."""


@dataclass(frozen=True)
class SearchCrew:
    think: float = 1.0

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Orders):
            draft, crew = urgent_orders(view, draft, crew)
        turns = turns_for(view, Side.CREW) * self.think
        budget, usual = Budget(turns), HeuristicCrew().complete(view, draft, crew, dice)
        if not crew or not isinstance(usual, Orders | Deployment):
            return usual
        # The value function knows nothing of the self-destruct, so the last resort is left to the heuristic.
        if isinstance(draft, Orders) and _can_only_draw(view, draft, crew):
            return usual
        plans: list[Decision] = [usual]
        for style in STYLES[1:]:
            if budget.afford(PLAN, reserve=turns / 2):
                plans.append(HeuristicCrew(style).complete(view, draft, crew, dice))
        if isinstance(usual, Deployment):
            return _deploy(view, [plan for plan in plans if isinstance(plan, Deployment)], crew, budget, dice)
        orders = [plan for plan in plans if isinstance(plan, Orders) and (plan is usual or not self_destructs(plan))]
        return _give_orders(view, distinct(orders), crew, budget, dice)


def _can_only_draw(view: View, draft: Orders, crew: Sequence[CrewId]) -> bool:
    officers = any(Trait.DESTRUCT in view.level.crew[who].traits for who in crew)
    return officers and not has_last_resort(view) and CrewAssessment(view, draft).all_is_lost()


def _deploy(view: View, plans: list[Deployment], crew: Sequence[CrewId], budget: Budget, dice: Dice) -> Deployment:
    """Race the plans, and then the winner against copies with a few crew members moved."""
    movable = [who for who in crew if len(view.level.crew[who].start) > 1]
    share, best = budget.left / 4, plans[0]
    for _ in range(4):
        heat = Budget(share)
        while movable and len(plans) < min(8, share / ROLLOUT / 4) and heat.afford(TWEAK):
            moved = {who: dice.pick(view.level.crew[who].start) for who in dice.shuffled(movable)[:3]}
            plans.append(Deployment(best.areas | moved))
        best = race(view, Side.CREW, distinct(plans), heat, dice)
        plans = [best]
    return best


def _give_orders(view: View, plans: list[Orders], crew: Sequence[CrewId], budget: Budget, dice: Dice) -> Orders:
    if not budget.afford(APPRAISAL * len(plans)):
        return plans[0]
    finder, reserve = FeatureFinder(view), budget.left * _RACE_SHARE
    ranked = sorted(((_appraise(finder, plan), plan) for plan in plans), key=lambda pair: -pair[0])
    polished = [_polish(view, finder, *pair, crew, budget, reserve, dice) for pair in ranked[:4]]
    polished.sort(key=lambda pair: -pair[0])
    finalists = distinct(plan for _, plan in polished)
    odds = [next(score for score, plan in polished if plan == finalist) for finalist in finalists]
    return race(view, Side.CREW, finalists, budget, dice, [_TRUST * rollout.chance(score) for score in odds])


def _appraise(finder: FeatureFinder, plan: Orders) -> float:
    return rollout.log_odds(finder.features(plan.orders), Side.CREW)


def _polish(
    view: View,
    finder: FeatureFinder,
    score: float,
    plan: Orders,
    crew: Sequence[CrewId],
    budget: Budget,
    reserve: float,
    dice: Dice,
) -> tuple[float, Orders]:
    """Change one order at a time, until a round of the crew gains nothing or only `reserve` is left."""
    before = None
    while plan is not before:
        before = plan
        for who in dice.shuffled(crew):
            for order in islice(other_orders(Plan(view, plan), who, dice), _TRIES):
                if not budget.afford(APPRAISAL, reserve=reserve):
                    return score, plan
                changed = plan.with_order(who, order)
                gain = _appraise(finder, changed) - score
                if gain > _LEAST_GAIN and not drafts.faults(view, changed):  # A mate's order may have relied on his.
                    score, plan = score + gain, changed
    return score, plan
