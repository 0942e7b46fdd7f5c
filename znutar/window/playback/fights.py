"""Reorders combat events, so that they are shown one fight at a time.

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

_STARTS_COMBAT: dict[type[e.Event], str] = {
    e.Fired: "volley",
    e.Punched: "volley",
    e.FenceStruck: "volley",
    e.Mauled: "mauling",
    e.CrewRolledFor: "friendly fire",
}
_ORDER: tuple[tuple[type[e.Event], ...], ...] = (
    tuple(_STARTS_COMBAT),
    (e.Revealed, e.Mixed, e.CrewDied, e.Dropped),
    (e.Grew, e.Laid, e.Stunted, e.Shrank),
    (e.MonsterRolledFor,),
    (e.MonsterDied, e.Burst),
)
_RANKS = {kind: rank for rank, kinds in enumerate(_ORDER) for kind in kinds}


def viewing_order(events: Sequence[e.Event], level: Level) -> Iterator[list[int]]:
    """Indexes into `events`, in groups: one for each fight, and one for each stretch between fights."""
    for combat, run in groupby(enumerate(_combat_kinds(events)), key=lambda numbered: numbered[1]):
        indexes = [index for index, _ in run]
        yield from _fights({index: events[index] for index in indexes}, level) if combat else [indexes]


def _combat_kinds(events: Sequence[e.Event]) -> Iterator[str | None]:
    """For each event, the kind of combat that it is part of (a volley, for example), if any."""
    combat = None
    for event in events:
        combat = _STARTS_COMBAT.get(type(event), combat) if type(event) in _RANKS else None
        yield combat


def _fights(combat: dict[int, e.Event], level: Level) -> list[list[int]]:
    # An attack that hits several areas makes one fight of them all.
    joined = {area: areas[0] for event in combat.values() if (areas := _areas_hit(event, level))[1:] for area in areas}
    fights: dict[AreaId, list[int]] = {}
    for index, event in combat.items():
        area = area_of(event)
        fights.setdefault(joined.get(area, area), []).append(index)
    ordered = [sorted(fight, key=lambda index: _rank(combat[index])) for fight in fights.values()]
    # Reveals go first, or the same weapon in another fight would give its effect away.
    return sorted(ordered, key=lambda fight: not any(isinstance(combat[index], e.Revealed) for index in fight))


def _areas_hit(event: e.Event, level: Level) -> tuple[AreaId, ...]:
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
