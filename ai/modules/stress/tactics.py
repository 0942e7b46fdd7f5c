"""How the bots play the stress system."""

from collections.abc import Sequence

from msgspec.structs import replace

from ai.modules.stress.odds import StressOdds
from ai.tactics import Tactics
from game import drafts
from game.decisions import STAND_STILL, Action, Order, Orders, Punch, Use
from game.modules.stress import actions
from game.modules.stress.roll_sequence import PUSH, StressRollsUnderWay
from game.modules.stress.settings import settings_of
from game.modules.stress.state import condition, is_empty, sheet_of
from game.pieces import CrewId
from game.rules.orders import Plan, stands_in
from game.tabletop.stress import odds
from game.tabletop.stress.panic import Panic
from game.tabletop.stress.rolls import MOST_HELPERS
from game.tabletop.stress.skills import Skill
from game.view import Question, View

_TOO_STRESSED = 5
"""From here on, a push is likelier to end in a cancelling panic than to be worth it."""
_FAIR_CHANCE = 0.6
_GOOD_HEALER = 6
"""With this many dice in Command or Medical Aid, he does more good there than in a fight."""


class StressTactics(Tactics):
    odds = StressOdds

    def answer(self, view: View, question: Question) -> str | None:
        if question.topic != PUSH or not isinstance(question.fight, StressRollsUnderWay) or question.crew is None:
            return None
        roll = question.fight.roll
        cornered = any(not monster.stun for monster in view.monsters_in([view.crew[question.crew].area]))
        return "yes" if not roll.sixes and (cornered or roll.stress < _TOO_STRESSED) else "no"

    def first_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        """Send the most skilled crew member who can reach him to each mate who would otherwise lose more turns."""
        for mate, member in view.crew.items():
            if member.stun > 1:
                gripped = actions.held_by_panic(view, mate)
                action = actions.StressCommand(mate) if gripped else actions.StressTreat(mate)
                draft = _send(view, draft, crew, mate, action, Skill.COMMAND if gripped else Skill.MEDICAL_AID)
        return draft

    def last_orders(self, view: View, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        plan = Plan(view, Orders(dict(draft.orders)))
        for who in crew:
            order = plan.orders.get(who, STAND_STILL)
            for action in _better_actions(plan, who, order):
                if not drafts.order_refusal(view, draft, who, better := replace(order, action=action)):
                    plan.orders[who] = better
                    break
            else:
                if not order.action and (sneak := _sneak(plan, who, order)):
                    plan.orders[who] = sneak
        return Orders(plan.orders)


def _send(view: View, draft: Orders, crew: Sequence[CrewId], mate: CrewId, action: Action, skill: Skill) -> Orders:
    plan, area = Plan(view, draft), view.crew[mate].area
    dice = {who: sum(sheet_of(view, who).check(skill).pool) for who in crew if who not in draft.orders}
    for who in sorted(dice, key=lambda who: -dice[who]):
        # A weapon in the fight is worth more than a middling nurse.
        spare = dice[who] >= _GOOD_HEALER or (not view.crew[who].weapon and view.level.crew[who].dice <= 1)
        if spare and plan.path(who, area):
            return draft.with_order(who, Order(move=None if area == view.crew[who].area else area, action=action))
    return draft


def _better_actions(plan: Plan, crew: CrewId, order: Order) -> list[Action]:
    """What he might do instead of nothing, the best first."""
    view = plan.view
    if order.action:
        return []
    found: list[Action] = [actions.StressReload()] if is_empty(view, view.crew[crew].weapon) else []
    taken = [other.action for other in plan.orders.values()]
    area = stands_in(view, crew, order)
    for mate, theirs in plan.orders.items():
        there = stands_in(view, mate, theirs)
        if condition(view, mate).panic is Panic.TREMBLE and actions.in_earshot(view, area, there):
            found += [command] if (command := actions.StressCommand(mate)) not in taken else []
    for mate, theirs in plan.orders.items():
        rolls = isinstance(theirs.action, Punch | Use) or (theirs.action is not None and theirs.action.whole_turn)
        if rolls and stands_in(view, mate, theirs) == area and taken.count(actions.StressHelp(mate)) < MOST_HELPERS:
            found.append(actions.StressHelp(mate))
    return found


def _sneak(plan: Plan, crew: CrewId, order: Order) -> Order | None:
    """An idle, empty-handed crew member slips past monsters to a weapon that he could not otherwise reach."""
    view, ship = plan.view, plan.view.level.ship
    if view.crew[crew].weapon or order.grab or not view.level.crew[crew].has_hands:
        return None
    if any(_worth_having(view, piece.kind) for piece in view.floor.get(stands_in(view, crew, order), ())):
        return None
    walks, alertness = plan.walks(crew), settings_of(view.level).alertness
    for infested in (area for area in walks if area in plan.stops):
        for goal in (area for area in ship.neighbours[infested] if area not in walks and area not in plan.stops):
            if not any(_worth_having(view, piece.kind) for piece in view.floor.get(goal, ())):
                continue
            watch = max((alertness.get(monster.stage, 0) for monster in view.monsters_in([infested])), default=0)
            chance = odds.chances(sheet_of(view, crew).check(Skill.MOBILITY)._replace(against=watch)).net
            sneak = Order(move=infested, action=actions.StressSneak(goal))
            if chance >= _FAIR_CHANCE and not drafts.order_refusal(view, Orders(plan.orders), crew, sneak):
                return sneak
    return None


def _worth_having(view: View, weapon: str) -> bool:
    return weapon not in view.known or view.known[weapon].dice > 0
