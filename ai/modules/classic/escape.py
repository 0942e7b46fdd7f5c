"""The orders that take the crew off the ship. Whoever has no seat is left to fight."""

from collections.abc import Sequence
from math import fsum

from ai.modules.classic.routes import Routes
from ai.modules.classic.when_to_run import TURN_SURVIVAL, Escape, plan_escape
from ai.tactics import Assessment
from game import drafts
from game.arithmetic import power
from game.decisions import Action, Order, Orders, Punch, SelfDestruct, Use
from game.model.level import Hits
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan, stands_in
from game.rules.strikes import crew_caught, strikes

_CAUTION = 4.0
"""The cost of being eaten, in links."""
_BITE = 2.0
"""The Con that the passengers lose by waiting, for each monster die that can get at them."""


def abandon_ship(position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
    """`draft`, with the orders of those who run, if it is time to."""
    routes = Routes(Plan(position.view, draft))
    escape = plan_escape(position, routes, list(crew))
    return _EscapeOrders(position, routes, escape, draft).orders(crew) if escape else draft


class _EscapeOrders:
    def __init__(self, position: Assessment, routes: Routes, escape: Escape, draft: Orders) -> None:
        self._position, self._view, self._routes = position, position.view, routes
        self._escape, self._draft = escape, draft
        self._volley, self._boats = strikes(self._view, draft.orders), settings_of(position.view.level).boats

    def orders(self, crew: Sequence[CrewId]) -> Orders:
        view, boat_seats, trip = self._view, self._escape.boat_seats, self._escape.bridge_trip
        if trip and not self._self_destructing() and not self._try(trip.officer, Order(action=SelfDestruct())):
            self._head_for(trip.officer, trip.bridge)
        runners = [who for who in boat_seats if who in crew and who not in self._draft.orders]
        for who in runners:
            self._head_for(who, self._boats[boat_seats[who].boat].bay)
        for key, boat in self._boats.items():
            there = [
                who
                for who in runners
                if boat_seats[who].boat == key and stands_in(view, who, self._draft.orders[who]) == boat.bay
            ]
            if there:
                self._embark(key, there, crew)
        return self._draft

    def _self_destructing(self) -> bool:
        return any(isinstance(order.action, SelfDestruct) for order in self._draft.orders.values())

    def _try(self, crew: CrewId, order: Order) -> bool:
        if drafts.order_refusal(self._view, self._draft, crew, order):
            return False
        self._draft = self._draft.with_order(crew, order)
        return True

    def _head_for(self, crew: CrewId, goal: AreaId) -> None:
        position, view, lengths = self._position, self._view, self._routes.to(goal)
        # With the clock running, there is no time to be careful.
        caution = 0.0 if state_of(view).countdown else _CAUTION

        def cost(area: AreaId) -> tuple[bool, bool, float, int]:
            burnt = any(crew_caught(view, strike, {crew: area}) for strike in self._volley)
            eaten, dice = position.chance_eaten(crew, area)
            return burnt, area != goal, lengths[area] + caution * eaten, dice

        stop = min(self._routes.plan.walks(crew), key=cost)
        move = None if stop == view.crew[crew].area else stop
        if not any(self._try(crew, Order(move=move, action=blow)) for blow in self._parting_blows(crew, stop)):
            self._draft = self._draft.with_order(crew, Order(move=move))

    def _parting_blows(self, crew: CrewId, stop: AreaId) -> list[Action]:
        """What he might do from `stop` without slowing down, the best first."""
        view, stages = self._view, self._view.level.stages
        blows: list[Action] = []
        held = view.crew[crew].weapon
        if held and held.kind in view.known and self._position.weapon_worth(held.kind):
            stats, in_reach = view.level.weapons[held.kind], view.monsters_in(view.level.in_reach(held.kind, stop))
            biters = [] if stats.on_crew else sorted(in_reach, key=lambda it: -stages[it.stage].dice)
            blows += [Use(it.number) if stats.hits is Hits.ONE else Use(area=it.area) for it in biters]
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
        view, roster = self._view, self._view.level.crew
        if state_of(view).countdown == 1 or (self._self_destructing() and not settings_of(view.level).countdown):
            return True
        coming = fsum(
            roster[who].con * power(TURN_SURVIVAL, int(seat.turns - 1)) / max(1, seat.turns - 1)
            for who, seat in self._escape.boat_seats.items()
            if seat.boat == boat and who not in aboard
        )
        distance, stages = view.level.ship.distance[self._boats[boat].bay], view.level.stages
        dice = sum(
            stages[it.stage].dice
            for it in view.monsters.values()
            if not it.stun and it.area in distance and distance[it.area] <= stages[it.stage].move
        )
        return coming <= min(_BITE * dice, sum(roster[who].con for who in aboard))
