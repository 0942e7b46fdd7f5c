"""The monsters move (rule 4.2)."""

from collections.abc import Mapping
from functools import lru_cache

from game.decisions import Fault, Moves
from game.engine import events
from game.engine.working_state import WorkingState
from game.model.level import Level
from game.model.ship import Path
from game.pieces import AreaId, Monster
from game.view import View


@lru_cache(maxsize=64)
def _routes_found(
    level: Level, crewed: frozenset[AreaId], stops: frozenset[AreaId]
) -> dict[tuple[AreaId, int], Mapping[AreaId, Path]]:
    """The routes from each area, for each allowance. Whoever chooses, checks and plays the moves shares them."""
    return {}


class MonsterRoutes:
    """Where monsters can go from one position. No monster's move changes another's options."""

    def __init__(self, view: View) -> None:
        self._level = view.level
        crewed = frozenset([member.area for member in view.crew.values()])
        self._stops = crewed | view.fenced()
        self._routes = _routes_found(view.level, crewed, self._stops)
        self.to_crew = view.level.ship.distance_to_nearest(crewed)

    def options(self, monster: Monster) -> Mapping[AreaId, Path]:
        """A path to each area where it may end its move. The first is the default."""
        start, steps = monster.area, 0 if monster.stun else self._level.stages[monster.stage].move
        routes = self._routes.get((start, steps))
        if routes is None:
            if self._level.options.free_movement:
                routes = self._level.ship.walks(start, steps, self._stops)
            else:
                routes = self._towards_crew(start, steps)
            self._routes[start, steps] = routes
        return routes

    def _towards_crew(self, start: AreaId, steps: int) -> dict[AreaId, Path]:
        stopped: dict[AreaId, Path] = {}
        walking: dict[AreaId, Path] = {start: (start,)}
        to_crew, neighbours = self.to_crew, self._level.ship.neighbours
        for _ in range(min(steps, to_crew.get(start, 0))):
            before, walking = walking, {}
            for area, path in before.items():
                for onward in neighbours[area]:
                    if to_crew[onward] < to_crew[area]:
                        (stopped if onward in self._stops else walking).setdefault(onward, (*path, onward))
        return walking | stopped


def faults(view: View, moves: Moves) -> list[Fault]:
    prowl = MonsterRoutes(view)
    found = []
    for number, area in moves.areas.items():
        monster = view.monsters.get(number)
        if monster is None:
            found.append(Fault(f"there is no monster {number}", number))
        elif area not in prowl.options(monster):
            found.append(Fault(_why_not(view, prowl, monster, area), number))
    return found


def _why_not(view: View, prowl: MonsterRoutes, monster: Monster, area: AreaId) -> str:
    ship = view.level.ship
    if area not in ship.areas:
        return f"there is no area {area!r}"
    if monster.stun:
        return f"{monster.name} is stunned"
    if not view.level.stages[monster.stage].move:
        return f"{monster.name} cannot move"
    ends = " or ".join(map(ship.name, prowl.options(monster)))
    if view.level.options.free_movement:
        return f"{monster.name} cannot reach {ship.name(area)}; it can go to {ends}"
    if not prowl.to_crew.get(monster.area):
        return f"{monster.name} must stay with the crew in {ends}"
    return f"{monster.name} must spend its whole move closing on the nearest crew, which takes it to {ends}"


def move(game: WorkingState, moves: Moves) -> None:
    prowl = MonsterRoutes(game)
    for number, monster in game.monsters.items():
        options = prowl.options(monster)
        area = moves.areas.get(number) or next(iter(options))
        if area != monster.area:
            game.monsters[number] = Monster(number, monster.stage, area, monster.stun)
            game.tell(events.MonsterMoved(monster, options[area]))


def after_moves(view: View, moves: Moves) -> View:
    """The position that `moves` lead to, before any fence strikes."""
    game = WorkingState.without_secrets(view)
    move(game, moves)
    return game.copy()
