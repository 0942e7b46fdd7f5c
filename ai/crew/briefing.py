"""The crew's turn as it is being planned: what has been ordered so far, and what that leaves to do."""

from collections.abc import Container, Sequence
from functools import cached_property

from ai.crew.arsenal import Arm, arsenal, ranges_of
from ai.crew.outlook import MOST_HELP, Blow, Outlook, appraiser_of
from ai.crew.weights import Weights
from ai.odds import odds_of
from ai.systems import decoys
from game.decisions import STAND_STILL, Activate, Order, Orders, Use
from game.model.level import Hits
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.orders import Plan, stands_in
from game.rules.rulebook import rulebook_of
from game.rules.strikes import Strike, crew_caught, strikes
from game.view import View


class Hand:
    """A crew member who still needs an order."""

    __slots__ = ("area", "crew", "dice", "eaten", "fights", "gift", "gives", "held", "reach", "stats")

    def __init__(self, briefing: "Briefing", crew: CrewId) -> None:
        member = briefing.view.crew[crew]
        self.crew, self.area, self.stats = crew, member.area, briefing.level.crew[crew]
        self.eaten = briefing.odds.to_fell(briefing.view, crew)
        self.reach, self.fights = briefing.reach(crew, member.area, briefing.view.allowance(crew))
        """Where he can end his move, and which of those areas have monsters."""
        self.held = briefing.arms.get(member.weapon.kind) if member.weapon else None
        """His weapon, if it is worth using."""
        self.dice = max(self.stats.dice, self.held.blow.kill_dice) if self.held else self.stats.dice
        self.gives = False
        self.gift: Arm | None = None


class Briefing:
    def __init__(self, view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> None:
        self.view, self.level, self.weights = view, view.level, weights
        self.odds = odds_of(view)
        self.appraiser = appraiser_of(self.odds, weights)
        self.arms = arsenal(view, self.appraiser, weights)
        self.ranges = ranges_of(view.level)
        self.plan = Plan(view, draft)
        self.restrictions, self.decoys = rulebook_of(view.level).restrictions, decoys(view)
        self.orders = dict(draft.orders)
        self.targets: dict[AreaId, dict[Outlook, list[Number]]] = {}
        """The monsters in each area. Those with the same outlook are weighed once."""
        self.menace = self._sight_monsters()
        self.foresight = min(1.0, self.menace / weights.long_fight)
        self.stock = self._take_stock()
        """The pieces worth having that lie in each area, and that nobody is ordered to grab."""
        self.tests: dict[AreaId, WeaponId] = {}
        self.tested: set[WeaponId] = set()
        self.blasts: dict[AreaId, list[Strike]] = {}
        """The strikes that will hurt any crew in each area."""
        self.posted: dict[AreaId, list[CrewId]] = {}
        self._reaches: dict[tuple[AreaId, int], tuple[list[AreaId], list[AreaId]]] = {}
        self.waiting = {who: Hand(self, who) for who in crew}
        self.backing = dict.fromkeys(self.targets, 0)
        """The dice that waiting crew could bring to each fight."""
        for hand in self.waiting.values():
            for area in hand.fights:
                self.backing[area] += hand.dice
        self._follow(draft)

    def _sight_monsters(self) -> float:
        awake, asleep, menace = self.appraiser.awake, self.appraiser.asleep, 0.0
        for number, monster in self.view.monsters.items():
            outlook = (asleep if monster.stun else awake)[monster.stage]
            if wounds := self.odds.wounds(self.view, number):
                outlook = self.appraiser.outlook(outlook.tally._replace(wounds=wounds))
            self.targets.setdefault(monster.area, {}).setdefault(outlook, []).append(number)
            menace += outlook.worth
        return menace

    def _take_stock(self) -> dict[AreaId, list[Arm]]:
        arms = self.arms
        return {
            area: useful
            for area, pieces in self.view.floor.items()
            if (useful := [arms[piece.kind] for piece in pieces if piece.kind in arms])
        }

    def _follow(self, draft: Orders) -> None:
        """Take in the orders that others gave, and the crew who will have none."""
        view = self.view
        for crew, member in view.crew.items():
            if crew not in self.waiting:
                order = draft.orders.get(crew, STAND_STILL)
                self.posted.setdefault(stands_in(view, crew, order), []).append(crew)
                if order.drop and member.weapon and member.weapon.kind in self.arms:
                    self.stock.setdefault(member.area, []).append(self.arms[member.weapon.kind])
        for crew, order in draft.orders.items():
            member = view.crew[crew]
            lying = self.stock.get(member.area, [])
            needs_fence = isinstance(order.action, Activate)
            if taken := [arm for arm in lying if arm.kind == order.grab or (needs_fence and arm.stats.is_fence)]:
                lying.remove(taken[0])
        for strike in strikes(view, draft.orders):
            self.expect(strike)

    def reach(self, crew: CrewId, start: AreaId, move: int) -> tuple[list[AreaId], list[AreaId]]:
        found = self._reaches.get((start, move))
        if found is None:
            ship = self.level.ship
            unhindered = self.plan.stops.isdisjoint(ship.open_walks(start, move - 1))
            areas = list(ship.open_walks(start, move) if unhindered else self.plan.walks(crew))
            found = self._reaches[start, move] = areas, [area for area in areas if area in self.targets]
        return found

    def may_aim(self, crew: CrewId, stand: AreaId, target: AreaId) -> bool:
        """Whether the level's rule modules allow a shot that the standard rules do."""
        order = Order(move=stand, action=Use(area=target))
        return not any(refusal(self.plan, crew, order) for refusal in self.restrictions)

    def worth_aiming_at(self, arm: Arm) -> Container[AreaId]:
        return self._infested_sections if arm.stats.hits is Hits.SECTION else self.targets

    @cached_property
    def _infested_sections(self) -> set[AreaId]:
        return {area for lair in self.targets for area in self.level.ship.section[lair]}

    def call_up(self, hand: Hand) -> None:
        """It is his turn to choose, so mates can no longer count on him."""
        for area in hand.fights:
            self.backing[area] -= hand.dice

    def help_in(self, area: AreaId) -> int:
        helping = int(self.backing[area] * self.weights.teamwork)
        return helping if helping < MOST_HELP else MOST_HELP

    def clear_of_blasts(self, hand: Hand) -> list[AreaId]:
        """The areas in his reach where the crew's own fuel and gas will not catch him."""
        blasts = self.blasts
        if not blasts:
            return hand.reach
        return [
            area
            for area in hand.reach
            if area not in blasts
            or not any(crew_caught(self.view, strike, {hand.crew: area}) for strike in blasts[area])
        ]

    def edge(self, hand: Hand, arm: Arm | None) -> float:
        """How much better off he is with `arm` than with bare hands, in the turns to come."""
        if arm is None:
            return 0.0
        edge = arm.worth - self.weights.die * hand.stats.dice
        return edge * self.foresight if edge > 0 else 0.0

    def give(self, hand: Hand, order: Order) -> None:
        self.orders[hand.crew] = order
        del self.waiting[hand.crew]
        self.posted.setdefault(order.move or hand.area, []).append(hand.crew)

    def expect(self, strike: Strike) -> None:
        """Count on `strike` from now on."""
        crew, kind, _, target, number = strike
        if kind is None:
            self._land(self.appraiser.dice_to_kill(self.level.crew[crew].dice), target, number)
            return
        arm = self.arms.get(kind)
        blow = arm.blow if arm else self.appraiser.blow(self.view.known[kind])
        for area in self.level.blast(kind, target):
            if area in self.targets:
                self._land(blow, area, number)
                if arm and arm.untried:
                    self.tests[area] = kind
                    self.tested.add(kind)
        if self.level.weapons[kind].on_crew:
            for area in self.level.ship.section[target]:
                self.blasts.setdefault(area, []).append(strike)

    def _land(self, blow: Blow, area: AreaId, only: Number | None) -> None:
        groups = self.targets[area]
        if only is None:
            hit: dict[Outlook, list[Number]] = {}
            self.targets[area] = hit
            for outlook, numbers in groups.items():
                hit.setdefault(blow.after(outlook), []).extend(numbers)
            return
        for outlook, numbers in groups.items():
            if only in numbers:
                numbers.remove(only)
                if not numbers:
                    del groups[outlook]
                groups.setdefault(blow.after(outlook), []).append(only)
                return
