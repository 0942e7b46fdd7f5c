"""How long the crew take to get somewhere, with the monsters in the way."""

from heapq import heappop, heappush
from math import ceil, inf

from game.pieces import AreaId, CrewId
from game.rules.orders import Plan

_BLOCKED = 2
"""The links that it is worth going to get round an area that ends the move."""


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
