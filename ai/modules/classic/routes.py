"""The ways to the boats and the bridges, and who takes which boat."""

from math import inf
from typing import NamedTuple

from ai.routes import Routes
from game.modules.classic.boats import passengers
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import CrewId


class BoatSeat(NamedTuple):
    boat: BoatId
    turns: float
    """Until he can board, this one included."""


class BoatRoutes(Routes):
    def boat_seats(self, deadline: float) -> dict[CrewId, BoatSeat]:
        """A seat for each who can reach one in time. Those who score most choose first, and prefer a roomy boat."""
        view, level = self._view, self._view.level
        boats = {key: boat for key, boat in settings_of(level).boats.items() if key not in state_of(view).flights}
        boat_seats = {
            crew: BoatSeat(key, 1) for key in boats for crew in passengers(view, key) if is_person(level, crew)
        }
        seats = {key: boat.seats or inf for key, boat in boats.items()}
        for seat in boat_seats.values():
            seats[seat.boat] -= 1
        for crew in sorted(view.crew, key=lambda crew: -level.crew[crew].con):
            if is_person(level, crew) and crew not in boat_seats:
                open_boats = [
                    BoatSeat(key, max(1, self.turns(crew, boats[key].bay))) for key in boats if seats[key] > 0
                ]
                nearest = min(open_boats, key=lambda seat: (seat.turns, -seats[seat.boat]), default=None)
                if nearest and nearest.turns <= deadline and nearest.turns < inf:
                    boat_seats[crew] = nearest
                    seats[nearest.boat] -= 1
        return boat_seats
