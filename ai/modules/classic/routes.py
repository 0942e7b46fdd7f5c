"""The ways to the boats and the bridges, and who takes which boat."""

from heapq import heappop, heappush
from math import ceil, inf
from typing import NamedTuple

from game.modules.classic.boats import passengers
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import is_person, state_of
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan

_BLOCKED = 2
"""The links that it is worth going to get round an area that ends the move."""


class BoatSeat(NamedTuple):
    boat: BoatId
    turns: float
    """Until he can board, this one included."""


class Routes:
    def __init__(self, plan: Plan) -> None:
        self.plan, self._view = plan, plan.view
        self._lengths: dict[AreaId, dict[AreaId, int]] = {}

    def to(self, goal: AreaId) -> dict[AreaId, int]:
        """The links from each area to `goal`, with extra for each area on the way that would end a move."""
        if goal not in self._lengths:
            lengths = self._lengths[goal] = {}
            queue = [(0, goal)]
            while queue:
                length, area = heappop(queue)
                if area not in lengths:
                    lengths[area] = length
                    step = 1 + _BLOCKED * (area != goal and area in self.plan.stops)
                    for onward in self._view.level.ship.neighbours[area]:
                        heappush(queue, (length + step, onward))
        return self._lengths[goal]

    def turns(self, crew: CrewId, goal: AreaId) -> float:
        """The turns of walking that take him to `goal`."""
        member, move = self._view.crew[crew], self._view.allowance(crew)
        if member.area == goal:
            return member.stun
        if not move or member.area not in self.to(goal):
            return inf
        return member.stun + (1 if self.plan.path(crew, goal) else max(2, ceil(self.to(goal)[member.area] / move)))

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
