"""What never changes in a game, as arrays in the order of the observation's codes."""

from collections.abc import Callable, Iterable

import numpy as np

from game.model.level import CrewStats, Level, StageStats
from game.pieces import STAGES, AreaId
from znutar.lab.zoo.observer import HIGHEST, Array


def map_tables(level: Level) -> dict[str, Array]:
    ship = level.ship
    place = {area: place for place, area in enumerate(ship.areas)}

    def marked(rows: Iterable[Iterable[AreaId]]) -> Array:
        listed = list(rows)
        table = np.zeros((len(listed), len(place)), np.int16)
        for row, areas in enumerate(listed):
            table[row, [place[area] for area in areas]] = 1
        return table

    def for_weapons(areas_of: Callable[[str, AreaId], Iterable[AreaId]]) -> Array:
        rows = (areas_of(kind, area) for kind in level.weapons for area in place)
        return marked(rows).reshape(len(level.weapons), len(place), len(place))

    pieces: dict[str, list[CrewStats | StageStats]]
    pieces = {"crew": list(level.crew.values()), "stages": [level.stages[stage] for stage in STAGES]}
    tables = {
        "links": marked(ship.neighbours[area] for area in place),
        "distance": np.array([[ship.distance[area][other] for other in place] for area in place], np.int16),
        "sight": marked(ship.sight[area] for area in place),
        "reach": for_weapons(level.in_reach),
        "blast": for_weapons(level.blast),
        "starts": marked(stats.start for stats in level.crew.values()),
    }
    for name, stats in pieces.items():
        tables[name] = np.array([(one.move, one.dice, min(one.con, HIGHEST)) for one in stats], np.int16)
    return tables
