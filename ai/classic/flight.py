"""The orders that take the crew off the ship. Whoever has no berth is left to fight."""

from collections.abc import Sequence
from math import fsum

from ai.classic.prospects import Escape, plan_escape
from ai.classic.routes import Routes
from ai.classic.weights import Weights
from ai.crew.briefing import Briefing
from ai.crew.danger import Danger
from game import drafts
from game.arithmetic import power
from game.decisions import Action, Order, Orders, Punch, SelfDestruct, Use
from game.model.level import Hits
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.rules.orders import stands_in
from game.rules.strikes import crew_caught


def abandon_ship(briefing: Briefing, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> Orders:
    """`draft`, with the orders of those who run, if it is time to."""
    routes = Routes(briefing.plan, weights)
    escape = plan_escape(briefing, routes, list(crew), weights)
    return _Flight(briefing, routes, escape, draft, weights).orders(crew) if escape else draft


class _Flight:
    def __init__(self, briefing: Briefing, routes: Routes, escape: Escape, draft: Orders, weights: Weights) -> None:
        self._briefing, self._view, self._routes, self._weights = briefing, briefing.view, routes, weights
        self._escape, self._draft = escape, draft
        self._danger, self._boats = Danger(briefing), settings_of(briefing.level).boats

    def orders(self, crew: Sequence[CrewId]) -> Orders:
        view, berths, errand = self._view, self._escape.berths, self._escape.scuttler
        if errand and not self._scuttling() and not self._try(errand.officer, Order(action=SelfDestruct())):
            self._head_for(errand.officer, errand.bridge)
        runners = [who for who in berths if who in crew and who not in self._draft.orders]
        for who in runners:
            self._head_for(who, self._boats[berths[who].boat].bay)
        for key, boat in self._boats.items():
            there = [
                who
                for who in runners
                if berths[who].boat == key and stands_in(view, who, self._draft.orders[who]) == boat.bay
            ]
            if there:
                self._embark(key, there, crew)
        return self._draft

    def _scuttling(self) -> bool:
        return any(isinstance(order.action, SelfDestruct) for order in self._draft.orders.values())

    def _try(self, crew: CrewId, order: Order) -> bool:
        if drafts.order_refusal(self._view, self._draft, crew, order):
            return False
        self._draft = self._draft.with_order(crew, order)
        return True

    def _head_for(self, crew: CrewId, goal: AreaId) -> None:
        briefing, view, lengths = self._briefing, self._view, self._routes.to(goal)
        eaten = briefing.odds.to_fell(view, crew)
        # With the clock running, there is no time to be careful.
        caution = 0.0 if state_of(view).countdown else self._weights.caution

        def cost(area: AreaId) -> tuple[bool, bool, float, int]:
            burnt = any(crew_caught(view, strike, {crew: area}) for strike in briefing.blasts.get(area, ()))
            return burnt, area != goal, lengths[area] + caution * eaten[self._danger[area]], self._danger[area]

        stop = min(briefing.plan.walks(crew), key=cost)
        move = None if stop == view.crew[crew].area else stop
        if not any(self._try(crew, Order(move=move, action=blow)) for blow in self._parting_blows(crew, stop)):
            self._draft = self._draft.with_order(crew, Order(move=move))

    def _parting_blows(self, crew: CrewId, stop: AreaId) -> list[Action]:
        """What he might do from `stop` without slowing down, the best first."""
        view, stages = self._view, self._view.level.stages
        blows: list[Action] = []
        held = view.crew[crew].weapon
        arm = self._briefing.arms.get(held.kind) if held else None
        if arm and not arm.untried and not arm.stats.on_crew:
            biters = sorted(
                view.monsters_in(view.level.in_reach(arm.kind, stop)), key=lambda it: -stages[it.stage].dice
            )
            blows += [Use(it.number) if arm.stats.hits is Hits.ONE else Use(area=it.area) for it in biters]
        return blows + [
            Punch(it.number) for it in sorted(view.monsters_in([stop]), key=lambda it: stages[it.stage].con)
        ]

    def _embark(self, boat: BoatId, there: list[CrewId], crew: Sequence[CrewId]) -> None:
        """Those who are `there` take their seats, and then fight from them until it is time to go."""
        view, seated = self._view, passengers(self._view, boat)
        for who in there:
            if who not in seated:
                self._try(who, Order(move=self._draft.orders[who].move, action=Board(boat)))
        boarding = [who for who, order in self._draft.orders.items() if order.action == Board(boat)]
        pilots = [who for who in there if who in seated or who in boarding]
        if pilots and self._time_to_go(boat, {*seated, *boarding}):
            self._try(pilots[0], Order(move=self._draft.orders[pilots[0]].move, action=Launch(boat)))
            for who in crew:
                if not is_person(view.level, who):  # They score nothing, but they can fight the natives.
                    self._try(who, Order(move=self._boats[boat].bay, action=Board(boat)))

    def _time_to_go(self, boat: BoatId, aboard: set[CrewId]) -> bool:
        """Whether another turn's wait would lose more Con than it brings in."""
        view, weights, roster = self._view, self._weights, self._view.level.crew
        if state_of(view).countdown == 1 or (self._scuttling() and not settings_of(view.level).countdown):
            return True
        coming = fsum(
            roster[who].con * power(weights.attrition, int(berth.turns - 1)) / max(1, berth.turns - 1)
            for who, berth in self._escape.berths.items()
            if berth.boat == boat and who not in aboard
        )
        distance, stages = view.level.ship.distance[self._boats[boat].bay], view.level.stages
        dice = sum(
            stages[it.stage].dice
            for it in view.monsters.values()
            if not it.stun and it.area in distance and distance[it.area] <= stages[it.stage].move
        )
        return coming <= min(weights.bite * dice, sum(roster[who].con for who in aboard))
