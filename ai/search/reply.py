"""The monsters' reply to a volley, estimated without dice: what grows, where they go and what they eat."""

from math import fsum
from typing import NamedTuple

from ai.gm import Weights
from ai.gm.growth import growth_worth
from ai.gm.prey import Prey, harvest, menu
from ai.search.volley import Horde
from game.pieces import ADULT, EGG, STAGES, AreaId, CrewId, Stage
from game.rules.growth import GROWS_INTO, level_of
from game.view import View

_TASTES = Weights()
_GROWTH_WORTH = growth_worth(_TASTES)


class Reply(NamedTuple):
    census: dict[Stage, float]
    """Before growth."""
    grown: dict[Stage, float]
    lairs: dict[AreaId, float]
    """How many monsters end in each area."""
    bites: dict[AreaId, float]
    eaten: float
    feast: float
    """The eaten, weighed by their worth to the GM."""


class Replies:
    def __init__(self, view: View) -> None:
        self._view, self._level = view, view.level
        self._levels = list(dict.fromkeys(level_of(view.level, stage) for stage in STAGES))
        self._menus: dict[tuple[CrewId, ...], tuple[list[Prey], list[Prey]]] = {}

    def to(self, horde: Horde, posts: dict[AreaId, tuple[CrewId, ...]]) -> Reply:
        ship, stages = self._level.ship, self._level.stages
        to_crew = ship.distance_to_nearest(posts)
        census = dict.fromkeys(STAGES, 0.0)
        for (_, stage), (left, _) in horde.items():
            census[stage] += left
        grown, share = self._growth(horde, census, {area: to_crew.get(area, 0) for area, _ in horde})
        lairs: dict[AreaId, float] = {}
        bites: dict[AreaId, float] = {}
        choosers: list[tuple[list[AreaId], float, float]] = []
        for (area, stage), (left, awake) in horde.items():
            lairs[area] = lairs.get(area, 0.0) + left
            growing = awake * share if stage in grown and stage is not ADULT else 0.0
            for kind, count in ((stage, awake - growing), (GROWS_INTO.get(stage, stage), growing)):
                if count < 0.01:
                    continue
                stats, gap = stages[kind], to_crew.get(area, 0)
                lairs[area] -= count
                if gap <= stats.move:
                    distance = ship.distance[area]
                    ends = [post for post in posts if distance.get(post) == gap] if gap else [area]
                    choosers.append((ends, count, count * stats.dice))
                    continue
                end = area
                for _ in range(stats.move):
                    end = min(ship.neighbours[end], key=to_crew.__getitem__)
                lairs[end] = lairs.get(end, 0.0) + count
        choosers.sort(key=lambda chooser: len(chooser[0]))
        for ends, count, dice in choosers:
            end = ends[0]
            if len(ends) > 1:
                end = max(ends, key=lambda post: self._gain(posts[post], bites.get(post, 0.0), dice))
            lairs[end] = lairs.get(end, 0.0) + count
            if end in posts:
                bites[end] = bites.get(end, 0.0) + dice
        eaten = feast = 0.0
        for area, dice in bites.items():
            valued, plain = self._menu(posts[area])
            eaten += _harvest(plain, dice)
            feast += _harvest(valued, dice)
        return Reply(census, grown, lairs, bites, eaten, feast)

    def _growth(
        self, horde: Horde, census: dict[Stage, float], gaps: dict[AreaId, int]
    ) -> tuple[dict[Stage, float], float]:
        """How many of each stage grow, and the share of those awake for which there are counters."""
        stages = self._level.stages
        ready, harm = dict.fromkeys(STAGES, 0.0), dict.fromkeys(STAGES, 0.0)
        for (area, stage), (_, awake) in horde.items():
            now, then, gap = stages[stage], stages[GROWS_INTO.get(stage, stage)], gaps[area]
            bite = then.dice * (gap <= then.move) - now.dice * (gap <= now.move)
            ready[stage] += awake
            harm[stage] += awake * (_GROWTH_WORTH[stage] + _TASTES.bite * bite)
        most, best = -1.0, (self._levels[0], 0.0)
        for level in self._levels:
            into, wanted = GROWS_INTO.get(level[0], EGG), fsum([ready[stage] for stage in level])
            share = min(1.0, max(0.0, stages[into].supply - census[into]) / wanted) if wanted else 0.0
            if (total := share * fsum([harm[stage] for stage in level])) > most:
                most, best = total, (level, share)
        return {stage: ready[stage] * best[1] for stage in best[0]}, best[1]

    def _menu(self, crew: tuple[CrewId, ...]) -> tuple[list[Prey], list[Prey]]:
        if crew not in self._menus:
            valued = menu(self._view, list(crew), _TASTES)
            self._menus[crew] = valued, [Prey(prey.crew, 1.0, prey.chances) for prey in valued]
        return self._menus[crew]

    def _gain(self, crew: tuple[CrewId, ...], there: float, dice: float) -> float:
        victims = self._menu(crew)[0]
        return harvest(victims, round(there + dice)) - harvest(victims, round(there))


def _harvest(victims: list[Prey], dice: float) -> float:
    """A fraction of a die is really a chance of several, so this leans on the neighbouring totals."""
    whole = int(dice)
    if whole == dice:
        return harvest(victims, whole)
    low = whole - whole % 2
    part = (dice - low) / 2
    return (1 - part) * harvest(victims, low) + part * harvest(victims, low + 2)
