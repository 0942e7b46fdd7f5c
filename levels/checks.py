"""Faults that involve more than one table of a level."""

from collections import Counter
from collections.abc import Callable, Iterator

import networkx as nx

from game.model.level import Hits, Reach, Trait
from levels.fields import Problem
from levels.schema import MAX_PIECES, LevelTable


def _ship(level: LevelTable) -> Iterator[Problem]:
    graph: nx.Graph[str] = nx.Graph([(link[0], link[1]) for link in (*level.map.hatches, *level.map.openings)])
    graph.add_nodes_from(level.areas)
    main = max(nx.connected_components(graph), key=len)
    for area in level.areas:
        if area not in main:
            yield Problem(("areas", area), "this area is not linked to the rest of the ship by any hatch or opening")
    openings = {frozenset(link) for link in level.map.openings}
    for place, link in enumerate(level.map.hatches):
        if frozenset(link) in openings:
            yield Problem(("map", "hatches", place), f"{' and '.join(link)} are also joined by an opening")


def _weapons(level: LevelTable) -> Iterator[Problem]:
    pieces = sum(len(weapon.start) for weapon in level.weapons.values())
    if pieces > MAX_PIECES:
        yield Problem(("weapons",), f"{pieces:,} weapon pieces are past the limit of {MAX_PIECES}")
    for kind, weapon in level.weapons.items():
        if weapon.reach is Reach.STATIC and (weapon.hits is not Hits.AREA or weapon.on_crew):
            yield Problem(("weapons", kind), 'a static weapon is a fence: it has hits = "area" and no on_crew')


def _cup(level: LevelTable) -> Iterator[Problem]:
    fixed = level.position.effects
    chits = (Counter(level.effects) - Counter(fixed.values())).total()
    draws = len(level.weapons.keys() - fixed)
    if chits < draws:
        yield Problem(("effects",), f"too few chits: {draws} kinds of weapon draw one each, and the cup has {chits}")
    if sum(level.effects.values()) > 10 * MAX_PIECES:
        yield Problem(("effects",), f"the cup is past the limit of {10 * MAX_PIECES:,} chits")


def _crew(level: LevelTable) -> Iterator[Problem]:
    if level.position.crew == {}:
        yield Problem(("position", "crew"), "nobody is aboard")
    for crew, member in level.crew.items():
        if not member.start and level.position.crew is None:
            yield Problem(("crew", crew, "start"), "give at least one start area")


def _supply(level: LevelTable) -> Iterator[Problem]:
    if level.position.monsters == ():
        yield Problem(("position", "monsters"), "there must be at least one monster")
    for stage, count in Counter(monster.stage for monster in level.position.monsters or ()).items():
        if count > (supply := getattr(level.monsters, stage).supply):
            yield Problem(("position", "monsters"), f"{count} {stage.plural} are over the supply of {supply}")


def _outbreak(level: LevelTable) -> Iterator[Problem]:
    if level.position.monsters is not None:
        return
    if not level.outbreak.mixes:
        yield Problem(("outbreak", "mixes"), "give at least one mix, or fix the monsters in [position]")
    for place, mix in enumerate(level.outbreak.mixes):
        if not any(count and getattr(level.monsters, stage).supply for stage, count in mix.items()):
            yield Problem(("outbreak", "mixes", place), "this mix has no monster that the supply allows")
    placed = level.position.crew
    barred = {area for member in level.crew.values() for area in member.start} if placed is None else {*placed.values()}
    named = [origin for origin in level.outbreak.origins if origin]
    if not level.outbreak.origins:
        yield Problem(("outbreak", "origins"), "give at least one origin, or fix the monsters in [position]")
    elif barred.issuperset(named or level.areas):
        yield Problem(("outbreak", "origins"), "crew may start in every origin, which leaves the monsters nowhere")


def _pieces_taken(level: LevelTable) -> Iterator[Problem]:
    position = level.position
    left = Counter({kind: len(weapon.start) for kind, weapon in level.weapons.items()})
    for crew, kind in position.holding.items():
        key = ("position", "holding", crew)
        left[kind] -= 1
        if position.crew is not None and crew not in position.crew:
            yield Problem(key, "this crew member is not in position.crew, so is not aboard")
        elif crew in level.crew and Trait.MASCOT in level.crew[crew].traits:
            yield Problem(key, "a mascot cannot hold a weapon")
        elif kind in level.weapons and left[kind] < 0:
            yield Problem(key, f"no {kind} is left: the level has {len(level.weapons[kind].start)}")
    fences = sum(max(left[kind], 0) for kind, weapon in level.weapons.items() if weapon.reach is Reach.STATIC)
    if len(position.fences) > fences:
        yield Problem(("position", "fences"), f"{len(position.fences)} are live, and the level has {fences} to spare")


CHECKS: dict[Callable[[LevelTable], Iterator[Problem]], set[str]] = {
    _ship: {"areas", "map"},
    _weapons: {"weapons"},
    _cup: {"effects", "weapons", "position"},
    _crew: {"crew", "position"},
    _supply: {"monsters", "position"},
    _outbreak: {"outbreak", "monsters", "position", "crew", "areas"},
    _pieces_taken: {"position", "weapons", "crew"},
}
"""Each check with the tables that it reads, so that one broken table does not hide the faults in the others."""
