"""Untangles fights.

The rules settle a volley one effect at a time across the whole ship. A viewer follows it better one place at a time:
the shots there, then their dice, then what comes of them. Fights in different areas share no piece, so the position
comes out the same.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from game.engine import events as e
from game.model.effects import STUN
from game.model.level import Level
from game.pieces import AreaId

_OPENERS: dict[type[e.Event], str] = {
    e.Fired: "volley",
    e.Punched: "volley",
    e.FenceStruck: "volley",
    e.Mauled: "mauling",
    e.CrewRolledFor: "friendly fire",
}
_ORDER: tuple[tuple[type[e.Event], ...], ...] = (
    tuple(_OPENERS),
    (e.Revealed, e.Mixed, e.CrewDied, e.Dropped),
    (e.Grew, e.Laid, e.Stunted, e.Shrank),
    (e.MonsterRolledFor,),
    (e.MonsterDied, e.Burst),
)
_RANKS = {kind: rank for rank, kinds in enumerate(_ORDER) for kind in kinds}


def viewing_order(events: Sequence[e.Event], level: Level) -> Iterator[list[int]]:
    """Runs of places in `events`. Each fight is a run, and what lies between fights keeps its order."""
    for battle, run in groupby(enumerate(_battles(events)), key=lambda numbered: numbered[1]):
        places = [place for place, _ in run]
        yield from _fights({place: events[place] for place in places}, level) if battle else [places]


def _battles(events: Sequence[e.Event]) -> Iterator[str | None]:
    """For each event, the kind of battle that it is part of, if any."""
    battle = None
    for event in events:
        battle = _OPENERS.get(type(event), battle) if type(event) in _RANKS else None
        yield battle


def _fights(battle: dict[int, e.Event], level: Level) -> list[list[int]]:
    # Whatever fills a section makes one fight of all its areas.
    joined = {area: areas[0] for event in battle.values() if (areas := _filled(event, level))[1:] for area in areas}
    fights: dict[AreaId, list[int]] = {}
    for place, event in battle.items():
        area = area_of(event)
        fights.setdefault(joined.get(area, area), []).append(place)
    ordered = [sorted(fight, key=lambda place: _rank(battle[place])) for fight in fights.values()]
    # Reveals go first, or the same weapon in another fight would give its effect away.
    return sorted(ordered, key=lambda fight: not any(isinstance(battle[place], e.Revealed) for place in fight))


def _filled(event: e.Event, level: Level) -> tuple[AreaId, ...]:
    if isinstance(event, e.CrewRolledFor):
        return level.ship.section[event.area]
    return level.blast(event.weapon, event.target) if isinstance(event, e.Fired) else ()


def _rank(event: e.Event) -> int:
    # Stun dice are rolled last, for the survivors and their Fragments.
    return len(_ORDER) if isinstance(event, e.MonsterRolledFor) and event.aim is STUN else _RANKS[type(event)]


def area_of(event: Any) -> AreaId:
    """Where an event of a fight has its effect."""
    area: AreaId = getattr(event, "target", None) or getattr(event, "area", None) or event.monster.area
    return area
