"""How both sides' bots play to a level's `[objective]`."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil

from ai.routes import Routes
from ai.tactics import Assessment, Tactics
from game.decisions import Orders
from game.pieces import AreaId, CrewId
from game.rules.growth import GROWS_INTO
from game.rules.orders import Plan
from game.view import View

_SCREENED = 0.3
"""The share of a monster's bite that is feared while other crew stand nearer to it."""
_RUNNERS_CARE = 3.0
"""What a runner would pay, in turns of walking, to avoid a sure death."""
_LEAST_SURVIVING = 0.6
"""A runner counts on his escort to kill some of the monsters, but never fears less than this share of them."""
_ESCORT = 2
_PATROL = 2
"""How many links a runner's escort may stray from him, and the crew from an area that is to be held."""
_TOLERATED = 0.03
"""How much more than the least risk is run by someone who must live."""
_OUTMATCHED = 8.0
"""Crew who need only survive keep away from monsters that are worth this many times their own strength."""
_HURRIED_TURNS = 4
_BOUNTY = 4.0
"""What the GM adds to the worth of a crew member on whom the game hangs. A plain one is worth about 1."""
_LURE = 0.6


class _CrewPlan:
    """Where each crew member may end this turn's move."""

    def __init__(self, position: Assessment) -> None:
        self._position, self._view = position, position.view
        self._objective, self._ship = self._view.level.objective, self._view.level.ship
        self._plan = Plan(self._view, Orders())
        self._routes = Routes(self._plan)
        self._stops = {crew: self._next_stop(crew) for crew in _runners(self._view)}

    def areas(self, crew: CrewId) -> Collection[AreaId] | None:
        objective, walks = self._objective, list(self._plan.walks(crew))
        if crew in self._stops:
            return [self._stops[crew]]
        if crew in objective.protect:
            walks = self._safest(crew, walks)
        if self._stops:
            return self._near(walks, list(self._stops.values()), _ESCORT)
        if objective.hold:
            return self._near(walks, [objective.hold.area], 0 if crew in self._keepers() else _PATROL)
        if objective.survive and self._should_stall():
            return self._farthest(self._safest(crew, walks))
        return walks if crew in objective.protect else None

    def _risk(self, crew: CrewId, area: AreaId, share: float = 1.0) -> float:
        """His chance of being eaten there, if that `share` of the monsters that can grow and go for him."""
        view, stages, dice = self._view, self._view.level.stages, 0.0
        mates = [member.area for mate, member in view.crew.items() if mate != crew]
        to_mates = {} if view.level.options.free_movement else self._ship.distance_to_nearest(mates)
        awake = [monster for monster in view.monsters.values() if not monster.stun]
        due = [it for wave in view.waves_to_come() if wave.turn == view.turn + 1 for it in wave.monsters]
        for stage, start in [(it.stage, it.area) for it in awake] + [(it.stage, it.area) for it in due]:
            grown, gap = stages[GROWS_INTO.get(stage, stage)], self._ship.distance[start][area]
            if gap <= grown.move:
                dice += grown.dice * (_SCREENED if to_mates.get(start, gap) < gap else 1)
        return self._position.odds.to_eat(view, crew)[round(dice * share)]

    def _safest(self, crew: CrewId, areas: list[AreaId]) -> list[AreaId]:
        risks = {area: self._risk(crew, area) for area in areas}
        return [area for area in areas if risks[area] <= min(risks.values()) + _TOLERATED]

    def _farthest(self, areas: list[AreaId]) -> list[AreaId]:
        gaps = self._ship.distance_to_nearest(monster.area for monster in self._view.monsters.values())
        farthest = max(gaps.get(area, 0) for area in areas)
        return [area for area in areas if gaps.get(area, 0) == farthest]

    def _near(self, areas: list[AreaId], goals: list[AreaId], links: int) -> list[AreaId]:
        """Those within `links` of a goal, or else the nearest."""
        gaps = self._ship.distance_to_nearest(goals)
        allowed = max(links, min(gaps[area] for area in areas))
        return [area for area in areas if gaps[area] <= allowed]

    def _next_stop(self, crew: CrewId) -> AreaId:
        view, reach, deadline = self._view, self._objective.reach, self._objective.deadline
        assert reach
        walks = self._plan.walks(crew) if not view.crew[crew].stun else [view.crew[crew].area]
        if all(one in view.crew and self._routes.turns(one, reach.area) <= 1 for one in reach.crew):
            return reach.area if reach.area in walks else view.crew[crew].area
        links, move = self._routes.to(reach.area), max(1, view.allowance(crew))
        ours, theirs = self._position.strengths()
        surviving = max(_LEAST_SURVIVING, 1 - ours / theirs) if theirs else 1.0

        def cost(area: AreaId) -> tuple[bool, float]:
            turns = ceil(self._ship.distance[reach.area][area] / move)
            is_late = deadline is not None and view.turn + turns > deadline
            return is_late, links[area] / move + _RUNNERS_CARE * self._risk(crew, area, surviving)

        return min(walks, key=cost)

    def _keepers(self) -> list[CrewId]:
        """The half of the crew who stand in the area that is to be held: the nearest, and then the toughest."""
        view, hold = self._view, self._objective.hold
        assert hold
        crew = [crew for crew in view.awake_crew() if crew not in self._objective.protect] or view.awake_crew()
        crew.sort(key=lambda it: (max(1, self._routes.turns(it, hold.area)), -view.level.crew[it].con))
        return crew[: ceil(len(crew) / 2)]

    def _should_stall(self) -> bool:
        assert self._objective.survive
        ours, theirs = self._position.strengths()
        return self._objective.survive - self._view.turn <= 2 and theirs > _OUTMATCHED * ours


def _runners(view: View) -> list[CrewId]:
    """The crew aboard who must reach an area, as long as all of them still can."""
    reach = view.level.objective.reach
    if not reach or any(crew not in view.crew and crew not in view.crew_to_come() for crew in reach.crew):
        return []
    return [crew for crew in reach.crew if crew in view.crew]


class ObjectiveTactics(Tactics):
    def confines(self, position: Assessment, crew: Sequence[CrewId]) -> Mapping[CrewId, Collection[AreaId]]:
        plan = _CrewPlan(position)
        return {who: areas for who in crew if (areas := plan.areas(who))}

    def haste(self, view: View) -> float:
        deadline = view.level.objective.deadline
        return 0.0 if deadline is None else max(0.0, 1 - (deadline - view.turn) / _HURRIED_TURNS)

    def has_last_resort(self, view: View) -> bool:
        """The self-destruct would kill a ward, or throw away a win that needs no more fighting."""
        objective = view.level.objective
        return bool(objective.protect or objective.offers_a_win)

    def bounties(self, view: View) -> Mapping[CrewId, float]:
        return dict.fromkeys([*view.level.objective.protect, *_runners(view)], _BOUNTY)

    def lures(self, view: View) -> Mapping[AreaId, float]:
        objective, ship = view.level.objective, view.level.ship
        goals = [view.crew[crew].area for crew in self.bounties(view) if crew in view.crew]
        goals += [objective.hold.area] if objective.hold else []
        if goals:
            return {area: _LURE / (1 + gap) for area, gap in ship.distance_to_nearest(goals).items()}
        crewed = ship.distance_to_nearest(member.area for member in view.crew.values())
        if objective.survive:
            return {area: _LURE / (1 + gap) for area, gap in crewed.items()}
        return {area: _LURE * self.haste(view) * gap for area, gap in crewed.items()}
