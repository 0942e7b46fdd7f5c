"""Whether to run, and whether to blow up the ship."""

from math import fsum, inf
from typing import NamedTuple

from ai.modules.classic.routes import BoatSeat, Routes
from ai.modules.classic.voyage import chance_home
from ai.tactics import Assessment
from game.arithmetic import power
from game.model.level import Trait
from game.modules.classic.settings import settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.view import View

_EVEN_FIGHT = 3.1
"""The fight is a toss-up when the monsters outweigh the crew this many times over."""
_FIGHT_ON_ABOVE = 0.3
"""With a better chance than this of winning the fight, nobody thinks of running."""
TURN_SURVIVAL = 0.85
"""The chance to live through each turn on the way to a boat."""
_MIN_DESTRUCT_GAIN = 0.02
"""The least gain in the chance of winning for which the ship is blown up."""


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


def plan_escape(position: Assessment, routes: Routes, officers: list[CrewId]) -> Escape | None:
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


def _with_self_destruct(view: View, routes: Routes, officers: list[CrewId]) -> Escape | None:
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
