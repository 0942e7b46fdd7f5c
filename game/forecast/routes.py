"""Walks that take more than a turn: round the monsters, and by the safest stops."""

from collections.abc import Collection
from functools import cached_property

from game.forecast.threats import threats
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan

_MEAN_DIE = 3.5


class Route:
    """One crew member's way to `goal`, if the monsters stayed where they are."""

    def __init__(self, plan: Plan, crew: CrewId, goal: AreaId) -> None:
        view = plan.view
        self._plan, self._crew, self._goal = plan, crew, goal
        biters = (it for it in view.monsters.values() if not it.stun and view.level.stages[it.stage].dice)
        self._jaws = {monster.area for monster in biters} - {goal}

    def _turns(self, shunned: Collection[AreaId]) -> dict[AreaId, int]:
        """From each area to the goal, with no stop in a `shunned` one. A live fence costs what is left of a move."""
        plan = self._plan
        turns, edge = {self._goal: 0}, [self._goal]
        for stop in edge:
            for area in plan.view.level.ship.walks(stop, plan.view.allowance(self._crew), plan.stops):
                if area not in turns:
                    turns[area] = turns[stop] + 1
                    edge += [area] * (area not in shunned)
        return turns

    @cached_property
    def _clear(self) -> dict[AreaId, int]:
        return self._turns(self._jaws)

    @property
    def turns(self) -> int | None:
        """This one included. None if he is cut off."""
        return self._clear.get(self._plan.view.crew[self._crew].area)

    def next_stop(self) -> AreaId:
        """Of those that lose no time, the safest. If he is cut off, he waits on this side of the monsters."""
        view, walks = self._plan.view, self._plan.walks(self._crew)
        turns, menace = self._turns(()) if self.turns is None else self._clear, threats(view)
        con, steps = view.level.crew[self._crew].con, view.level.ship.distance[self._goal]

        def cost(area: AreaId) -> tuple[bool, int, int, int]:
            deadly = menace[area] * (menace[area] * _MEAN_DIE >= con)
            return area in self._jaws, turns.get(area, len(steps)), deadly, steps[area]

        return min(walks, key=cost)
