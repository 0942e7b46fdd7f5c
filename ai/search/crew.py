"""The `search` crew."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ai.crew import HeuristicCrew
from ai.crew.assessment import CrewAssessment, urgent_orders
from ai.modules import has_last_resort
from ai.search.crew_variations import STYLES, other_orders
from ai.search.race import APPRAISAL, PLAN, Budget, D, distinct, race, turns_for
from ai.search.rollout import appraise
from ai.value import is_a_fight
from ai.value.features import FeatureFinder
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
_USUAL_LEAD = 1.0
"""In games won, so that another plan does not replace the heuristic's by luck alone."""
_FINALISTS = 4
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
        if view.level.is_scripted:  # No appraisal can judge it, so whole plans are played out.
            return race(view, Side.CREW, distinct(plans), budget, dice, [_USUAL_LEAD])
        if isinstance(usual, Deployment):
            return _deploy(view, [plan for plan in plans if isinstance(plan, Deployment)], crew, budget, dice)
        orders = [plan for plan in plans if isinstance(plan, Orders) and (plan is usual or is_a_fight(view, plan))]
        return _give_orders(view, distinct(orders), crew, budget, dice)


def _can_only_draw(view: View, draft: Orders, crew: Sequence[CrewId]) -> bool:
    officers = any(Trait.DESTRUCT in view.level.crew[who].traits for who in crew)
    return officers and not has_last_resort(view) and CrewAssessment(view, draft).all_is_lost()


def _deploy(view: View, plans: list[Deployment], crew: Sequence[CrewId], budget: Budget, dice: Dice) -> Deployment:
    """Improve the best plans by moving one crew member at a time, and race them."""
    if not view.monsters or not budget.afford(APPRAISAL * len(plans)):
        return plans[0]
    finder = FeatureFinder(view)
    defaults = {who: view.level.crew[who].start[0] for who in view.crew}

    def score(plan: Deployment) -> float:
        return appraise(finder.features(None, defaults | plan.areas))

    def changes(plan: Deployment, who: CrewId) -> Iterator[Deployment]:
        return (Deployment(plan.areas | {who: area}) for area in view.level.crew[who].start if area != plan.areas[who])

    return _best_of(view, distinct(plans), score, changes, crew, budget, dice)


def _give_orders(view: View, plans: list[Orders], crew: Sequence[CrewId], budget: Budget, dice: Dice) -> Orders:
    if not budget.afford(APPRAISAL * len(plans)):
        return plans[0]
    finder = FeatureFinder(view)

    def changes(plan: Orders, who: CrewId) -> Iterator[Orders]:
        return (plan.with_order(who, order) for order in islice(other_orders(Plan(view, plan), who, dice), _TRIES))

    return _best_of(view, plans, lambda plan: appraise(finder.features(plan.orders)), changes, crew, budget, dice)


def _best_of(
    view: View,
    plans: list[D],
    score: Callable[[D], float],
    changes: Callable[[D, CrewId], Iterator[D]],
    crew: Sequence[CrewId],
    budget: Budget,
    dice: Dice,
) -> D:
    """The best few plans are improved one crew member at a time, for as long as that gains, and then they race."""
    reserve = budget.left * _RACE_SHARE

    def polished(best: float, plan: D) -> tuple[float, D]:
        before = None
        while plan is not before:
            before = plan
            for who in dice.shuffled(crew):
                for changed in changes(plan, who):
                    if not budget.afford(APPRAISAL, reserve=reserve):
                        return best, plan
                    found = score(changed)
                    # A mate's order may have relied on his.
                    if found - best > _LEAST_GAIN * best * (1 - best) and not drafts.faults(view, changed):
                        best, plan = found, changed
        return best, plan

    ranked = sorted(((score(plan), plan) for plan in plans), key=lambda pair: -pair[0])
    improved = sorted((polished(*pair) for pair in ranked[:_FINALISTS]), key=lambda pair: -pair[0])
    finalists = distinct(plan for _, plan in improved)
    scores = [next(score for score, plan in improved if plan == finalist) for finalist in finalists]
    return race(view, Side.CREW, finalists, budget, dice, [_TRUST * score for score in scores])
