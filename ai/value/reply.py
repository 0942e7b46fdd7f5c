"""The monsters' reply to a volley, estimated without dice: what grows, where they go and what they eat."""

from math import fsum
from typing import NamedTuple

from ai.gm import Weights
from ai.gm.growth import growth_worth
from ai.gm.prey import Prey, added_meals, expected_meals, rank_prey
from ai.value.volley import MonstersLeft
from game.pieces import ADULT, EGG, STAGES, AreaId, CrewId, Stage
from game.rules.growth import GROWS_INTO, level_of
from game.view import View

_WEIGHTS = Weights()
_GROWTH_WORTH = growth_worth(_WEIGHTS)


class Reply(NamedTuple):
    census: dict[Stage, float]
    """How many of each stage are left by the volley, before growth."""
    grown: dict[Stage, float]
    by_area: dict[AreaId, float]
    """How many monsters end in each area."""
    bites: dict[AreaId, float]  # The attack dice in each area.
    eaten: float
    eaten_worth: float
    """The crew eaten, each weighted by his worth to the GM."""


class Replies:
    def __init__(self, view: View) -> None:
        self._view, self._level = view, view.level
        self._growth_groups = list(dict.fromkeys(level_of(view.level, stage) for stage in STAGES))
        self._prey: dict[tuple[CrewId, ...], tuple[list[Prey], list[Prey]]] = {}

    def to(self, monsters: MonstersLeft, posts: dict[AreaId, tuple[CrewId, ...]]) -> Reply:
        ship, stages = self._level.ship, self._level.stages
        to_crew = ship.distance_to_nearest(posts)
        census = dict.fromkeys(STAGES, 0.0)
        for (_, stage), (left, _) in monsters.items():
            census[stage] += left
        grown, share = self._growth(monsters, census, {area: to_crew.get(area, 0) for area, _ in monsters})
        by_area: dict[AreaId, float] = {}
        bites: dict[AreaId, float] = {}
        attackers: list[tuple[list[AreaId], float, float]] = []
        for (area, stage), (left, awake) in monsters.items():
            by_area[area] = by_area.get(area, 0.0) + left
            growing = awake * share if stage in grown and stage is not ADULT else 0.0
            for kind, count in ((stage, awake - growing), (GROWS_INTO.get(stage, stage), growing)):
                if count < 0.01:
                    continue
                stats, gap = stages[kind], to_crew.get(area, 0)
                by_area[area] -= count
                if gap <= stats.move:
                    distance = ship.distance[area]
                    ends = [post for post in posts if distance.get(post) == gap] if gap else [area]
                    attackers.append((ends, count, count * stats.dice))
                    continue
                end = area
                for _ in range(stats.move):
                    end = min(ship.neighbours[end], key=to_crew.__getitem__)
                by_area[end] = by_area.get(end, 0.0) + count
        attackers.sort(key=lambda attacker: len(attacker[0]))
        for ends, count, dice in attackers:
            end = ends[0]
            if len(ends) > 1:
                end = max(
                    ends, key=lambda post: added_meals(self._prey_among(posts[post])[0], bites.get(post, 0.0), dice)
                )
            by_area[end] = by_area.get(end, 0.0) + count
            if end in posts:
                bites[end] = bites.get(end, 0.0) + dice
        eaten = eaten_worth = 0.0
        for area, dice in bites.items():
            valued, plain = self._prey_among(posts[area])
            eaten += _interpolated_meals(plain, dice)
            eaten_worth += _interpolated_meals(valued, dice)
        return Reply(census, grown, by_area, bites, eaten, eaten_worth)

    def _growth(
        self, monsters: MonstersLeft, census: dict[Stage, float], gaps: dict[AreaId, int]
    ) -> tuple[dict[Stage, float], float]:
        """How many of each stage grow, and the share of those awake for which there are counters."""
        stages = self._level.stages
        ready, gain = dict.fromkeys(STAGES, 0.0), dict.fromkeys(STAGES, 0.0)
        for (area, stage), (_, awake) in monsters.items():
            now, then, gap = stages[stage], stages[GROWS_INTO.get(stage, stage)], gaps[area]
            bite = then.dice * (gap <= then.move) - now.dice * (gap <= now.move)
            ready[stage] += awake
            gain[stage] += awake * (_GROWTH_WORTH[stage] + _WEIGHTS.bite * bite)
        most, best = -1.0, (self._growth_groups[0], 0.0)
        for group in self._growth_groups:
            into, wanted = GROWS_INTO.get(group[0], EGG), fsum([ready[stage] for stage in group])
            share = min(1.0, max(0.0, stages[into].supply - census[into]) / wanted) if wanted else 0.0
            if (total := share * fsum([gain[stage] for stage in group])) > most:
                most, best = total, (group, share)
        return {stage: ready[stage] * best[1] for stage in best[0]}, best[1]

    def _prey_among(self, crew: tuple[CrewId, ...]) -> tuple[list[Prey], list[Prey]]:
        if crew not in self._prey:
            valued = rank_prey(self._view, list(crew), _WEIGHTS)
            self._prey[crew] = valued, [Prey(prey.crew, 1.0, prey.chances) for prey in valued]
        return self._prey[crew]


def _interpolated_meals(victims: list[Prey], dice: float) -> float:
    """`expected_meals` for a mean number of dice. A fraction is interpolated between the nearest even totals."""
    whole = int(dice)
    if whole == dice:
        return expected_meals(victims, whole)
    low = whole - whole % 2
    part = (dice - low) / 2
    return (1 - part) * expected_meals(victims, low) + part * expected_meals(victims, low + 2)
