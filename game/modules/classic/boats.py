"""Boarding and launching the boats. Both are actions, so either may follow a move into the bay."""

from game.decisions import Action, Order
from game.engine.working_state import WorkingState
from game.model.tagged import Tagged
from game.modules.classic.events import Boarded, Launched
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import Flight, is_person, set_flight, state_of, update
from game.pieces import AreaId, CrewId
from game.rules.orders import ActionRule, Plan, stands_in
from game.view import View


class Board(Action, Tagged, frozen=True):
    """Take a seat, and keep it for as long as he stays in the bay."""

    boat: BoatId


class Launch(Action, Tagged, frozen=True):
    """Board, and leave with everyone who has boarded."""

    boat: BoatId


def waiting_in(view: View, area: AreaId) -> list[BoatId]:
    gone = state_of(view).flights
    return [key for key, boat in settings_of(view.level).boats.items() if boat.bay == area and key not in gone]


def passengers(view: View, boat: BoatId) -> list[CrewId]:
    """Who sits in a boat that is still in its bay."""
    bay = settings_of(view.level).boats[boat].bay
    boarded = (crew for crew, seat in state_of(view).seated.items() if seat == boat)
    return [crew for crew in boarded if crew in view.crew and view.crew[crew].area == bay]


def _has_room(plan: Plan, crew: CrewId, boat: BoatId) -> bool:
    """A seat that is given up is free only from the next turn, so that no order relies on another."""
    view = plan.view
    seats, seated = settings_of(view.level).boats[boat].seats, passengers(view, boat)
    if seats is None or crew in seated or not is_person(view.level, crew):
        return True
    boarding = (other for other, order in plan.orders.items() if order.action in (Board(boat), Launch(boat)))
    others = {*seated, *boarding} - {crew}
    return sum(other in view.crew and is_person(view.level, other) for other in others) < seats


def _refusal(plan: Plan, crew: CrewId, order: Order, action: Board | Launch) -> str | None:
    view = plan.view
    boat = settings_of(view.level).boats.get(action.boat)
    if boat is None:
        return f"there is no boat {action.boat!r}"
    if action.boat in state_of(view).flights:
        return f"the {boat.name} has already left"
    if stands_in(view, crew, order) != boat.bay:
        return f"{view.name(crew)} must be in {view.level.ship.name(boat.bay)} to board the {boat.name}"
    if isinstance(action, Launch) and not is_person(view.level, crew):
        return f"{view.name(crew)} cannot pilot a boat"
    if not _has_room(plan, crew, action.boat):
        return f"the {boat.name} seats only {boat.seats}"
    return None


def _boardings(plan: Plan, crew: CrewId, order: Order) -> list[Board]:
    view = plan.view
    return [
        Board(boat) for boat in waiting_in(view, stands_in(view, crew, order)) if crew not in passengers(view, boat)
    ]


def _launches(plan: Plan, crew: CrewId, order: Order) -> list[Launch]:
    return [Launch(boat) for boat in waiting_in(plan.view, stands_in(plan.view, crew, order))]


RULES: dict[type[Action], ActionRule[Board] | ActionRule[Launch]] = {
    Board: ActionRule[Board](_boardings, _refusal),
    Launch: ActionRule[Launch](_launches, _refusal),
}


def board_and_launch(game: WorkingState) -> None:
    boats = settings_of(game.level).boats
    seated = {crew: boat for boat in boats for crew in passengers(game, boat)}
    pilots: dict[BoatId, CrewId] = {}
    for crew, order in game.orders.items():
        action = order.action
        # The volley may have killed him, or a dice system sent him running.
        if isinstance(action, Board | Launch) and crew in game.crew and game.crew[crew].area == boats[action.boat].bay:
            if seated.get(crew) != action.boat:
                seated[crew] = action.boat
                game.tell(Boarded(crew, action.boat))
            if isinstance(action, Launch):
                pilots.setdefault(action.boat, crew)
    for boat, pilot in pilots.items():
        _launch(game, boat, (pilot, *(crew for crew in seated if seated[crew] == boat and crew != pilot)))
    update(game, seated={crew: boat for crew, boat in seated.items() if boat not in pilots})


def _launch(game: WorkingState, boat: BoatId, voyagers: tuple[CrewId, ...]) -> None:
    for crew in voyagers:
        game.drop(crew)
        del game.crew[crew]
    set_flight(game, boat, Flight(voyagers))
    game.tell(Launched(boat, voyagers, settings_of(game.level).boats[boat].bay))
