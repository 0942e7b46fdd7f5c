"""The crew's turn as it is being planned: what has been ordered so far, and what that leaves to do."""

from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property, lru_cache

from ai.crew.attack_values import MAX_HELP_DICE, EffectGains, Survivor, attack_values_of
from ai.crew.weapon_ratings import RatedWeapon, ranges_of, rate_weapons
from ai.crew.weights import Weights
from ai.modules import decoys, odds_of
from game.decisions import STAND_STILL, Activate, Order, Orders, Use
from game.model.level import Hits
from game.pieces import AreaId, CrewId, Number, WeaponId
from game.rules.orders import Plan, stands_in
from game.rules.rulebook import rulebook_of
from game.rules.strikes import Strike, crew_caught, strikes
from game.view import View

Confines = Mapping[CrewId, Collection[AreaId]]
"""The only areas in which some of the crew may end their move."""


class PendingCrew:
    """A crew member who still needs an order."""

    __slots__ = ("area", "crew", "dice", "eaten", "fights", "gift", "gives", "held", "reach", "stats")

    def __init__(self, planner: "Planner", crew: CrewId) -> None:
        view = planner.view
        member = view.crew[crew]
        self.crew, self.area, self.stats = crew, member.area, planner.level.crew[crew]
        self.eaten = planner.odds.to_eat(view, crew)
        self.reach, self.fights = planner.reach(member.area, view.allowance(crew))
        """Where he can end his move, and which of those areas have monsters."""
        if crew in planner.confines:
            self.reach = planner.confines[crew]
            self.fights = [area for area in self.fights if area in self.reach]
        self.held = planner.ratings.get(member.weapon.kind) if member.weapon else None
        """His weapon, if it is worth using."""
        self.dice = max(self.stats.dice, self.held.gains_of.kill_dice) if self.held else self.stats.dice
        self.gives = False
        self.gift: RatedWeapon | None = None


class _Help(dict[int, int]):
    """For each number of dice that could come to a fight, how many can be counted on."""

    def __init__(self, teamwork: float) -> None:
        self._teamwork = teamwork

    def __missing__(self, backing: int) -> int:
        helping = self[backing] = min(int(backing * self._teamwork), MAX_HELP_DICE)
        return helping


_help_table = lru_cache(maxsize=32)(_Help)


class Planner:
    def __init__(
        self, view: View, draft: Orders, crew: Sequence[CrewId], weights: Weights, confines: Confines | None = None
    ) -> None:
        self.confines = confines or {}
        self.view, self.level, self.weights = view, view.level, weights
        self.odds = odds_of(view.level)
        self.attack_values = attack_values_of(self.odds, weights)
        self.ratings = rate_weapons(view, self.attack_values, weights)
        self.ranges = ranges_of(view.level)
        self.plan = Plan(view, draft)
        self.restrictions, self.decoys = rulebook_of(view.level).restrictions, decoys(view)
        self.orders = dict(draft.orders)
        self.targets: dict[AreaId, dict[Survivor, list[Number]]] = {}
        """The monsters in each area. Those with the same `Survivor` are weighed once."""
        self.menace = self._group_monsters()
        """What all the monsters are worth."""
        self.foresight = min(1.0, self.menace / weights.long_fight)
        """How much later turns matter: less, as the monsters dwindle."""
        self.stock = self._take_stock()
        """The pieces worth having that lie in each area, and that nobody is ordered to grab."""
        self.tests: dict[AreaId, WeaponId] = {}
        self.tested: set[WeaponId] = set()
        self.blasts: dict[AreaId, list[Strike]] = {}
        """The strikes that will hurt any crew in each area."""
        self.posted: dict[AreaId, list[CrewId]] = {}
        self._reaches: dict[tuple[AreaId, int], tuple[Collection[AreaId], list[AreaId]]] = {}
        self.waiting = {who: PendingCrew(self, who) for who in crew}
        self.backing = dict.fromkeys(self.targets, 0)
        """The dice that waiting crew could bring to each fight."""
        for pending in self.waiting.values():
            for area in pending.fights:
                self.backing[area] += pending.dice
        self.help_from = _help_table(weights.teamwork)
        self._follow(draft)

    def _group_monsters(self) -> float:
        view, wounds_of, targets = self.view, self.odds.wounds, self.targets
        awake, asleep, menace = self.attack_values.awake, self.attack_values.asleep, 0.0
        for number, monster in view.monsters.items():
            survivor = (asleep if monster.stun else awake)[monster.stage]
            if wounds := wounds_of(view, number):
                survivor = self.attack_values.survivor(survivor.target._replace(wounds=wounds))
            targets.setdefault(monster.area, {}).setdefault(survivor, []).append(number)
            menace += survivor.worth
        return menace

    def _take_stock(self) -> dict[AreaId, list[RatedWeapon]]:
        ratings = self.ratings
        stock: dict[AreaId, list[RatedWeapon]] = {}
        for area, pieces in self.view.floor.items():
            for piece in pieces:
                if piece.kind in ratings:
                    stock.setdefault(area, []).append(ratings[piece.kind])
        return stock

    def _follow(self, draft: Orders) -> None:
        """Take in the orders that others gave, and the crew who will have none."""
        view = self.view
        for crew, member in view.crew.items():
            if crew not in self.waiting:
                order = draft.orders.get(crew, STAND_STILL)
                self.posted.setdefault(stands_in(view, crew, order), []).append(crew)
                if order.drop and member.weapon and member.weapon.kind in self.ratings:
                    self.stock.setdefault(member.area, []).append(self.ratings[member.weapon.kind])
        for crew, order in draft.orders.items():
            member = view.crew[crew]
            lying = self.stock.get(member.area, [])
            needs_fence = isinstance(order.action, Activate)
            if taken := [
                rated for rated in lying if rated.kind == order.grab or (needs_fence and rated.stats.is_fence)
            ]:
                lying.remove(taken[0])
        for strike in strikes(view, draft.orders):
            self.expect(strike)

    def reach(self, start: AreaId, move: int) -> tuple[Collection[AreaId], list[AreaId]]:
        found = self._reaches.get((start, move))
        if found is None:
            areas = self.level.ship.walks(start, move, self.plan.stops)
            found = self._reaches[start, move] = areas, list(filter(self.targets.__contains__, areas))
        return found

    def may_aim(self, crew: CrewId, stand: AreaId, target: AreaId) -> bool:
        """Whether the level's rule modules allow a shot that the standard rules do."""
        order = Order(move=stand, action=Use(area=target))
        return not any(refusal(self.plan, crew, order) for refusal in self.restrictions)

    def worth_aiming_at(self, rated: RatedWeapon) -> Container[AreaId]:
        return self._infested_sections if rated.stats.hits is Hits.SECTION else self.targets

    @cached_property
    def _infested_sections(self) -> set[AreaId]:
        return {area for infested in self.targets for area in self.level.ship.section[infested]}

    def stop_counting_on(self, pending: PendingCrew) -> None:
        """It is his turn to choose, so mates can no longer count on him."""
        backing, dice = self.backing, pending.dice
        for area in pending.fights:
            backing[area] -= dice

    def clear_of_blasts(self, pending: PendingCrew) -> Collection[AreaId]:
        """The areas in his reach where the crew's own fuel and gas will not catch him."""
        blasts = self.blasts
        if not blasts:
            return pending.reach
        return [
            area
            for area in pending.reach
            if area not in blasts
            or not any(crew_caught(self.view, strike, {pending.crew: area}) for strike in blasts[area])
        ]

    def edge(self, pending: PendingCrew, rated: RatedWeapon | None) -> float:
        """How much better off he is with `rated` than with bare hands, in the turns to come."""
        if rated is None:
            return 0.0
        edge = rated.worth - self.weights.die * pending.stats.dice
        return edge * self.foresight if edge > 0 else 0.0

    def give(self, pending: PendingCrew, order: Order) -> None:
        self.orders[pending.crew] = order
        del self.waiting[pending.crew]
        self.posted.setdefault(order.move or pending.area, []).append(pending.crew)

    def expect(self, strike: Strike) -> None:
        """Count on `strike` from now on."""
        crew, kind, _, target, number = strike
        if kind is None:
            self._land(self.attack_values.dice_to_kill(self.level.crew[crew].dice), target, number)
            return
        rated = self.ratings.get(kind)
        gains_of = rated.gains_of if rated else self.attack_values.gains_of(self.view.known[kind])
        for area in self.level.blast(kind, target):
            if area in self.targets:
                self._land(gains_of, area, number)
                if rated and rated.untried:
                    self.tests[area] = kind
                    self.tested.add(kind)
        if self.level.weapons[kind].on_crew:
            for area in self.level.ship.section[target]:
                self.blasts.setdefault(area, []).append(strike)

    def _land(self, gains_of: EffectGains, area: AreaId, only: Number | None) -> None:
        groups = self.targets[area]
        if only is None:
            hit: dict[Survivor, list[Number]] = {}
            self.targets[area] = hit
            for survivor, numbers in groups.items():
                hit.setdefault(gains_of.after(survivor), []).extend(numbers)
            return
        for survivor, numbers in groups.items():
            if only in numbers:
                numbers.remove(only)
                if not numbers:
                    del groups[survivor]
                groups.setdefault(gains_of.after(survivor), []).append(only)
                return
