"""The bots that others are measured against: `idle` and `random`."""

from collections.abc import Sequence

from game import drafts
from game.chance import Dice
from game.decisions import Attacks, Decision, Deployment, Growth, Moves, Order, Orders, Outbreak, SelfDestruct
from game.model.level import Placement
from game.pieces import CrewId
from game.rules import growth, monster_attacks, outbreak
from game.rules.monster_moves import MonsterRoutes
from game.rules.orders import Plan
from game.rules.rulebook import rulebook_of
from game.view import View


class IdleCrew:
    """Never gives an order."""

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        return draft


class RandomCrew:
    """Picks each part of each order evenly among the legal ones, but never self-destructs."""

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Deployment):
            return Deployment({who: dice.pick(view.level.crew[who].start) for who in crew} | draft.areas)
        if isinstance(draft, Orders):
            plan, restricted = Plan(view, draft), rulebook_of(view.level).restrictions
            for who in crew:
                # Where there are seats or turns to share out, each order must allow for those before it.
                draft = draft.with_order(who, _random_order(Plan(view, draft) if restricted else plan, who, dice))
        return draft


def _random_order(plan: Plan, crew: CrewId, dice: Dice) -> Order:
    member = plan.view.crew[crew]
    hands = [Order(), *(Order(grab=kind) for kind in dict.fromkeys(plan.within_grasp(crew)))]
    start = dice.pick(_allowed(plan, crew, [*hands, Order(drop=True)] if member.weapon else hands))
    walks = [Order(start.grab, start.drop, None if goal == member.area else goal) for goal in plan.walks(crew)]
    order = dice.pick(_allowed(plan, crew, walks))
    actions = [action for action in drafts.action_options(plan, crew, order) if not isinstance(action, SelfDestruct)]
    return Order(order.grab, order.drop, order.move, dice.pick([None, *actions]))


def _allowed(plan: Plan, crew: CrewId, orders: list[Order]) -> list[Order]:
    for refusal in rulebook_of(plan.view.level).restrictions:
        orders = [order for order in orders if not refusal(plan, crew, order)]
    return orders


class RandomGM:
    """Picks each choice evenly among the legal ones."""

    def complete(self, view: View, draft: Decision, crew: Sequence[CrewId], dice: Dice) -> Decision:
        if isinstance(draft, Outbreak):
            return _random_outbreak(view, draft, dice)
        if isinstance(draft, Growth) and draft.stage is None and (stages := growth.growth_options(view)):
            return Growth(dice.pick(stages))
        if isinstance(draft, Moves):
            routes = MonsterRoutes(view)
            areas = {number: dice.pick(list(routes.options(monster))) for number, monster in view.monsters.items()}
            return Moves(areas | draft.areas)
        if isinstance(draft, Attacks):
            return _random_attacks(view, draft, dice)
        return draft


def _random_outbreak(view: View, draft: Outbreak, dice: Dice) -> Outbreak:
    assert view.infestation
    neighbours = view.level.ship.neighbours
    for stage in dice.shuffled(outbreak.left_to_place(view, draft)):
        # Asking for every option is slow on a big ship, so try the areas that touch the group until one is legal.
        group = [placement.area for placement in draft.placements]
        frontier = [onward for area in group for onward in neighbours[area] if onward not in group]
        for area in (*dice.shuffled(dict.fromkeys(frontier or view.infestation.origins)), *dice.shuffled(group)):
            longer = Outbreak((*draft.placements, Placement(stage, area)))
            if not outbreak.faults(view, longer):
                draft = longer
                break
    return draft


def _random_attacks(view: View, draft: Attacks, dice: Dice) -> Attacks:
    victims = {number: dice.pick(options) for number, options in monster_attacks.attack_options(view).items()}
    victims |= {number: victim for victim, number in draft.eaters.items()} | draft.victims
    eaters = {victim: dice.pick(pack).number for victim, pack in monster_attacks.packs(view, Attacks(victims)).items()}
    return Attacks(victims, eaters | draft.eaters)
