"""Where the crew start: by a weapon, and near enough to strike first, but not where they are eaten at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import repeat
from math import fsum
from typing import NamedTuple

from ai.crew.attack_values import Survivor, attack_values_of
from ai.crew.planner import Planner
from ai.crew.weights import Weights
from ai.gm.prey import Prey, expected_meals
from ai.modules import odds_of
from game.decisions import Deployment, Orders
from game.model.level import Level
from game.pieces import AreaId, CrewId
from game.view import View

_PASSES = 2


class _Start(NamedTuple):
    """All that a deployment depends on, besides who is to deploy."""

    level: Level
    weights: Weights
    monsters: tuple[tuple[AreaId, tuple[tuple[Survivor, int], ...]], ...]
    """How many of each kind are in each area."""
    lying: tuple[tuple[AreaId, tuple[float, ...]], ...]
    """The worth of each weapon in each area."""


def _dice_at(gap: int, groups: tuple[tuple[Survivor, int], ...]) -> float:
    return fsum([survivor.bites[gap] * count for survivor, count in groups if gap < len(survivor.bites)])


class _FirstTurn:
    """What a deployment is worth, once the monsters have made their first move and attack."""

    def __init__(self, start: _Start) -> None:
        self._weights, self._any_room = start.weights, _room_judge(start.level, start.weights)
        rings = attack_values_of(odds_of(start.level), start.weights).rings
        self._approaches = [
            [(ring, _dice_at(gap, groups)) for gap, ring in enumerate(rings[infested], start=1)]
            for infested, groups in start.monsters
        ]
        """For each infested area, the rings round it, and the dice that its monsters could bring to each."""
        self._to_monsters = start.level.ship.distance_to_nearest(area for area, _ in start.monsters)
        self._lying = {area: tuple(sorted(worths, reverse=True)) for area, worths in start.lying}
        self._bites, self._room = cache(self._bites_on), cache(self._worth_of_room)

    def worth(self, rooms: dict[AreaId, tuple[CrewId, ...]]) -> float:
        """No room may be empty."""
        dice = map(self._bites(frozenset(rooms)).get, rooms, repeat(0))
        return fsum(map(self._room, rooms, rooms.values(), dice))

    def _bites_on(self, crewed: frozenset[AreaId]) -> dict[AreaId, int]:
        """The dice that come to each area. Monsters go for the nearest crew, and the GM picks among equals."""
        bites: dict[AreaId, float] = {}
        for rings in self._approaches:
            for ring, dice in rings:
                if nearest := crewed.intersection(ring):
                    share = dice / (1 + self._weights.split_attack * (len(nearest) - 1))
                    for area in nearest:
                        bites[area] = bites.get(area, 0.0) + share
                    break
        return {area: round(dice) for area, dice in bites.items()}

    def _worth_of_room(self, area: AreaId, crew: tuple[CrewId, ...], dice: int) -> float:
        return self._any_room(self._lying.get(area, ()), self._to_monsters.get(area, 0), crew, dice)


@lru_cache(maxsize=8)
def _room_judge(level: Level, weights: Weights) -> Callable[[tuple[float, ...], int, tuple[CrewId, ...], int], float]:
    """It remembers, since the search GM tries many outbreaks that leave most rooms as they were."""
    roster, eaten = level.crew, odds_of(level).to_be_eaten

    @lru_cache(maxsize=4096)
    def worth_of_room(lying: tuple[float, ...], gap: int, crew: tuple[CrewId, ...], dice: int) -> float:
        fists = sorted(roster[who].dice for who in crew if roster[who].has_hands)
        arms = fsum([max(0.0, it - weights.die * own) for it, own in zip(lying, fists, strict=False)])
        strength = sum([roster[who].dice for who in crew])
        worth = weights.armoury * arms - gap * (weights.first_strike * len(crew) + weights.fists_first * strength)
        if dice:
            prey = [Prey(who, 1 + weights.start_care_for_fists * roster[who].dice, eaten[who]) for who in crew]
            prey.sort(key=lambda it: -it.chances.best_chance_per_die)
            worth -= weights.start_caution * expected_meals(prey, dice)
        return worth + weights.huddle * (len(crew) - 1)

    return worth_of_room


def deploy(view: View, draft: Deployment, crew: Sequence[CrewId], weights: Weights) -> Deployment:
    planner = Planner(view, Orders(), (), weights)
    monsters = tuple(
        (area, tuple([(survivor, len(numbers)) for survivor, numbers in groups.items()]))
        for area, groups in planner.targets.items()
    )
    lying = tuple((area, tuple([rated.worth for rated in pile])) for area, pile in planner.stock.items())
    start = _Start(view.level, weights, monsters, lying)
    return Deployment(dict(_best_areas(start, tuple(draft.areas.items()), tuple(crew))))


@lru_cache(maxsize=256)  # A level has few starts, and a run of games meets each of them many times.
def _best_areas(
    start: _Start, placed: tuple[tuple[CrewId, AreaId], ...], crew: tuple[CrewId, ...]
) -> Mapping[CrewId, AreaId]:
    """Each in turn takes his best area, and then each thinks again, now that he can see where the others stand."""
    first_turn, roster = _FirstTurn(start), start.level.crew
    areas, rooms = dict(placed), dict[AreaId, tuple[CrewId, ...]]()
    for who, area in areas.items():
        rooms[area] = (*rooms.get(area, ()), who)

    def joining(who: CrewId, area: AreaId) -> dict[AreaId, tuple[CrewId, ...]]:
        return rooms | {area: (*rooms.get(area, ()), who)}

    for who in sorted(crew, key=lambda who: (len(roster[who].start) > 1, -roster[who].con)) * _PASSES:
        if who in areas:
            rooms[areas[who]] = tuple(mate for mate in rooms[areas[who]] if mate != who)
            if not rooms[areas[who]]:
                del rooms[areas[who]]
        starts = roster[who].start
        areas[who] = max(starts, key=lambda area: first_turn.worth(joining(who, area))) if starts[1:] else starts[0]
        rooms = joining(who, areas[who])
    return areas
