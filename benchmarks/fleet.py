"""A level made of several Znutars, joined nose to tail."""

from typing import Any

import levels
from game import machine
from game.decisions import Outbreak
from game.rules import outbreak
from levels import Blueprint

BOW, STERN = "sensor1", "engine"


def _aboard(ship: int, ids: Any) -> Any:
    """An id, or nested lists of them, as they are on one ship."""
    return f"{ids}_{ship}" if isinstance(ids, str) else [_aboard(ship, one) for one in ids]


def fleet(size: int, max_turns: int) -> Blueprint:
    """Each ship has its own crew, weapons, counters and outbreak, so a fleet is as crowded as one Znutar."""
    znutar, ships = levels.load(), range(size)
    one: dict[str, Any] = znutar.table
    # A drawn outbreak would be one heap on one ship, so the same small one is fixed on each.
    monsters = outbreak.completed(machine.start(znutar.level, seed=1)[0].view, Outbreak()).placements

    def on_all(ids: Any) -> list[Any]:
        return [each for ship in ships for each in _aboard(ship, ids)]

    links = {kind: on_all(ids) for kind, ids in one["map"].items()}
    links["hatches"] += [[_aboard(ship - 1, STERN), _aboard(ship, BOW)] for ship in ships[1:]]
    table = {
        "format": one["format"],
        "name": f"{size} Znutars",
        "rules": one["rules"] | {"max_turns": max_turns},
        "areas": {
            _aboard(ship, key): {"corridor": area.get("corridor", False)}
            for ship in ships
            for key, area in one["areas"].items()
        },
        "map": links,
        "monsters": {stage: stats | {"supply": stats["supply"] * size} for stage, stats in one["monsters"].items()},
        "outbreak": one["outbreak"] | {"origins": on_all([key for key in one["outbreak"]["origins"] if key != "any"])},
        "crew": {
            _aboard(ship, key): member | {"name": f"{member['name']} ({ship})", "start": _aboard(ship, member["start"])}
            for ship in ships
            for key, member in one["crew"].items()
        },
        "weapons": {kind: weapon | {"start": on_all(weapon["start"])} for kind, weapon in one["weapons"].items()},
        "effects": one["effects"],
        "position": {
            "monsters": [
                {"stage": monster.stage.value, "area": _aboard(ship, monster.area)}
                for ship in ships
                for monster in monsters
            ]
        },
    }
    return Blueprint.of(table)
