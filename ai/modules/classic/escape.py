"""Whether to run or blow up the ship, and the orders that take the crew off it. Whoever has no seat fights on."""

from collections.abc import Sequence
from math import fsum, inf
from typing import NamedTuple

from ai.modules.classic.routes import BoatRoutes, BoatSeat
from ai.modules.classic.voyage import chance_home
from ai.tactics import Assessment
from game import drafts
from game.arithmetic import power
from game.decisions import Action, Order, Orders, Punch, SelfDestruct, Use
from game.model.level import Hits, Trait
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan, stands_in
from game.rules.strikes import crew_caught, strikes
from game.view import View

_EVEN_FIGHT = 3.1
"""The fight is a toss-up when the monsters outweigh the crew this many times over."""
_FIGHT_ON_ABOVE = 0.3
"""With a better chance than this of winning the fight, nobody thinks of running."""
TURN_SURVIVAL = 0.85
"""The chance to live through each turn on the way to a boat."""
_MIN_DESTRUCT_GAIN = 0.02
"""The least gain in the chance of winning for which the ship is blown up."""
_CAUTION = 4.0
"""The cost of being eaten, in links."""
_BITE = 2.0
"""The Con that the passengers lose by waiting, for each monster die that can get at them."""


class BridgeTrip(NamedTuple):
    """An officer's way to the self-destruct."""

    turns: float
    officer: CrewId
    bridge: AreaId


class Escape(NamedTuple):
    boat_seats: dict[CrewId, BoatSeat]
    bridge_trip: BridgeTrip | None = None


def _chance_ahead(ours: float, theirs: float) -> float:
    """The chance that `ours` beats `theirs`. It multiplies, since `**` may round differently on another machine."""
    ours, theirs = ours * ours * ours, theirs * theirs * theirs
    return ours * ours / (ours * ours + theirs * theirs) if ours else 0.0


def chance_on_points(view: View, boat_seats: dict[CrewId, BoatSeat], need: float) -> float:
    """The chance that those who have left, and those with `boat_seats`, score more than `need` points."""
    level = view.level
    boarding = {crew: 1.0 for crew in view.departed() if is_person(level, crew)}
    boarding |= {crew: power(TURN_SURVIVAL, int(seat.turns - 1)) for crew, seat in boat_seats.items()}
    cons = [(level.crew[crew].con, chance) for crew, chance in boarding.items()]
    arrives = chance_home(level)
    if not arrives or sum(con for con, _ in cons) <= need:
        return 0.0
    return arrives * _chance_ahead(fsum(con * chance * chance_home(level, con) for con, chance in cons) / arrives, need)


def plan_escape(position: Assessment, routes: BoatRoutes, officers: list[CrewId]) -> Escape | None:
    """None if the crew should fight on. Only `officers` can be sent to a bridge."""
    view, settings = position.view, settings_of(position.view.level)
    if countdown := state_of(view).countdown:
        return Escape(routes.boat_seats(countdown))
    ours, theirs = position.strengths()
    fight = _chance_ahead(_EVEN_FIGHT * ours, theirs)
    if fight > _FIGHT_ON_ABOVE:
        return None
    plain, blown_up = Escape(routes.boat_seats(inf)), _with_self_destruct(view, routes, officers)
    if settings.points is None:  # Then the boats win nothing, but the self-destruct is a draw.
        return (blown_up or plain) if position.all_is_lost() else None
    best, escape = chance_on_points(view, plain.boat_seats, settings.points.ship), plain
    if blown_up and blown_up.bridge_trip:
        done = power(TURN_SURVIVAL, int(blown_up.bridge_trip.turns))
        chance = done * chance_on_points(view, blown_up.boat_seats, settings.points.wreck) + (1 - done) * best
        if chance > best + _MIN_DESTRUCT_GAIN:
            best, escape = chance, blown_up
    # Boats that have left sail on even if the fight is lost. With no hope either way, lives are still worth saving.
    staying = fight + (1 - fight) * chance_on_points(view, {}, settings.points.ship)
    return escape if best > staying or position.all_is_lost() else None


def _with_self_destruct(view: View, routes: BoatRoutes, officers: list[CrewId]) -> Escape | None:
    trips = [
        BridgeTrip(routes.turns(crew, bridge), crew, bridge)
        for crew in officers
        if Trait.DESTRUCT in view.level.crew[crew].traits
        for bridge in view.level.ship.bridges
    ]
    # He may not get away himself, so of the nearest it is the one who scores least.
    trip = min(trips, key=lambda trip: (trip.turns, view.level.crew[trip.officer].con), default=None)
    if trip is None or trip.turns == inf:
        return None
    boat_seats = routes.boat_seats(trip.turns + 1 + settings_of(view.level).countdown)
    if seat := boat_seats.pop(trip.officer, None):
        bay = settings_of(view.level).boats[seat.boat].bay
        if routes.to(bay)[trip.bridge] <= settings_of(view.level).countdown * view.allowance(trip.officer):
            boat_seats[trip.officer] = BoatSeat(seat.boat, seat.turns + 2 * trip.turns + 1)
    return Escape(boat_seats, trip)


def abandon_ship(position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
    """`draft`, with the orders of those who run, if it is time to."""
    routes = BoatRoutes(Plan(position.view, draft))
    escape = plan_escape(position, routes, list(crew))
    return _EscapeOrders(position, routes, escape, draft).orders(crew) if escape else draft


class _EscapeOrders:
    def __init__(self, position: Assessment, routes: BoatRoutes, escape: Escape, draft: Orders) -> None:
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
