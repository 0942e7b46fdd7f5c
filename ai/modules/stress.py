"""How the bots play the stress system, in which each blow must first hit."""

from collections.abc import Sequence
from math import ceil, comb
from statistics import fmean

from msgspec.structs import replace

from ai.odds import ChanceByDice, Odds
from ai.tactics import Tactics
from game import drafts
from game.arithmetic import power
from game.chance import chance_to_reach
from game.decisions import STAND_STILL, Action, Order, Orders, Punch, Use
from game.model.level import Level
from game.modules.stress import actions
from game.modules.stress.roll_sequence import PUSH, StressRollsUnderWay
from game.modules.stress.settings import settings_of, sheets_of
from game.modules.stress.state import condition, is_empty, sheet_of
from game.pieces import CrewId
from game.rules.orders import Plan, stands_in
from game.tabletop.stress import odds
from game.tabletop.stress.panic import Panic
from game.tabletop.stress.rolls import MOST_HELPERS
from game.tabletop.stress.skills import COMBAT, Skill
from game.view import Question, View

_DICE_IN_A_BLOW = 3
_MOST_BLOWS = 30
"""More are lumped into this many bigger ones."""
_TOO_STRESSED = 5
"""From here on, a push is likelier to end in a cancelling panic than to be worth it."""
_FAIR_CHANCE = 0.6
_GOOD_HEALER = 6
"""With this many dice in Command or Medical Aid, he does more good there than in a fight."""


def _in_blows(need: int, hit: float, stunt_dice: float) -> ChanceByDice:
    """The heuristic counts only dice, so they are taken to come in typical blows, each of which may miss."""

    def formula(dice: int) -> float:
        typical, chance = ceil(dice / _DICE_IN_A_BLOW), 0.0
        blows = min(typical, _MOST_BLOWS)
        for hits in range(1, blows + 1):
            whole, part = divmod(hits * (dice / blows + stunt_dice * (typical / blows)), 1)
            fewer, more = (chance_to_reach(int(whole) + extra, need) for extra in (0, 1))
            likelihood = comb(blows, hits) * power(hit, hits) * power(1 - hit, blows - hits)
            chance += likelihood * (fewer + part * (more - fewer))
        return chance

    return ChanceByDice(need, formula)


class StressOdds(Odds):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        checks = [sheet.check(skill)._replace(helpers=1) for sheet in sheets_of(level).values() for skill in COMBAT]
        hit = fmean(odds.chances(check).net for check in checks)
        stunt = fmean(odds.chances(check._replace(pushes=0), 2).net for check in checks)
        stunt_dice = settings_of(level).damage_dice * stunt
        self.to_kill = {stage: _in_blows(stats.con, hit, stunt_dice) for stage, stats in level.stages.items()}
        self.to_stun = {stage: _in_blows(stats.con, hit, 0.0) for stage, stats in level.stages.items()}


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
