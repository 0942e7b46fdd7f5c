"""From a merged table to a checked one, or to every fault in it at once, those that span tables included."""

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError, create_model

from game.model.level import Hits, Reach, Trait
from game.model.ship import distances, linked
from game.modules import STANDARD, SYSTEMS, VARIANTS
from game.rules.rulebook import RuleModule
from levels.fields import Key, Problem, problems_in
from levels.layers import ID_TABLES, fold
from levels.schema import MAX_AREAS, MAX_CREW, MAX_PIECES, LevelTable
from userinput.errors import nearest, quoted
from userinput.text import TomlTable

_LIMITS = {"areas": MAX_AREAS, "crew": MAX_CREW, "weapons": MAX_PIECES}
_VARIANT_TABLES: dict[str, Any] = dict.fromkeys(VARIANTS, (dict[str, Any] | None, None))
_WholeTable = create_model("_WholeTable", __module__=__name__, __base__=LevelTable, **_VARIANT_TABLES)
Ids = dict[str, dict[str, str]]


def _ship(level: LevelTable) -> Iterator[Problem]:
    neighbours = linked(level.areas, [(link[0], link[1]) for link in (*level.map.hatches, *level.map.openings)])
    parts: dict[str, dict[str, int]] = {}
    for area in neighbours:
        if area not in parts:
            parts |= dict.fromkeys(part := distances(neighbours, [area]), part)
    main = max(parts.values(), key=len)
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


def _late(level: LevelTable) -> set[str]:
    return {crew for wave in level.reinforcements for crew in wave.crew}


def _crew(level: LevelTable) -> Iterator[Problem]:
    late = _late(level)
    if level.position.crew == {} or (level.position.crew is None and late.issuperset(level.crew)):
        yield Problem(("position", "crew"), "nobody is aboard")
    for crew, member in level.crew.items():
        if not member.start and level.position.crew is None and crew not in late:
            yield Problem(("crew", crew, "start"), "give at least one start area")


def _supply(level: LevelTable) -> Iterator[Problem]:
    if level.position.monsters == () and not any(wave.monsters for wave in level.reinforcements):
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
    late = _late(level)
    starts = {area for crew, member in level.crew.items() if crew not in late for area in member.start}
    barred = starts if placed is None else {*placed.values()}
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
        elif crew in _late(level):
            yield Problem(key, "this crew member is a reinforcement, and arrives empty-handed")
        elif crew in level.crew and Trait.MASCOT in level.crew[crew].traits:
            yield Problem(key, "a mascot cannot hold a weapon")
        elif kind in level.weapons and left[kind] < 0:
            yield Problem(key, f"no {kind} is left: the level has {len(level.weapons[kind].start)}")
    fences = sum(max(left[kind], 0) for kind, weapon in level.weapons.items() if weapon.reach is Reach.STATIC)
    if len(position.fences) > fences:
        yield Problem(("position", "fences"), f"{len(position.fences)} are live, and the level has {fences} to spare")


def _arrivals(level: LevelTable) -> Iterator[Problem]:
    aboard = set(level.position.crew or ())
    for place, wave in enumerate(level.reinforcements):
        for crew in wave.crew:
            if crew in aboard:
                cause = "this crew member is already in position.crew or in an earlier reinforcement"
                yield Problem(("reinforcements", place, "crew", crew), cause)
            aboard.add(crew)


def _absentees(level: LevelTable, named: Mapping[Key, Iterable[str]]) -> Iterator[Problem]:
    playing = {*(level.crew if level.position.crew is None else level.position.crew), *_late(level)}
    for key, some in named.items():
        for crew in some:
            if crew in level.crew and crew not in playing:
                yield Problem(
                    key, f"{quoted(crew)} is in neither position.crew nor the reinforcements, so never comes aboard"
                )


def _objective(level: LevelTable) -> Iterator[Problem]:
    protect, reach = level.objective.protect, level.objective.reach
    return _absentees(
        level, {("objective", "protect"): protect, ("objective", "reach", "crew"): reach.crew if reach else ()}
    )


def _medals(level: LevelTable) -> Iterator[Problem]:
    medals = enumerate(level.mission.medals if level.mission else ())
    return _absentees(level, {("mission", "medals", place): (*it.alive, *it.kills_by) for place, it in medals})


CHECKS: dict[Callable[[LevelTable], Iterator[Problem]], set[str]] = {
    _ship: {"areas", "map"},
    _weapons: {"weapons"},
    _cup: {"effects", "weapons", "position"},
    _crew: {"crew", "position", "reinforcements"},
    _supply: {"monsters", "position", "reinforcements"},
    _outbreak: {"outbreak", "monsters", "position", "crew", "areas", "reinforcements"},
    _pieces_taken: {"position", "weapons", "crew", "reinforcements"},
    _arrivals: {"position", "reinforcements"},
    _objective: {"objective", "crew", "position", "reinforcements"},
    _medals: {"mission", "crew", "position", "reinforcements"},
}
"""Each check with the tables that it reads, so that one broken table does not hide the faults in the others."""


class LevelFaultsError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


def validate(table: TomlTable) -> tuple[LevelTable, tuple[RuleModule, ...]]:
    entries: dict[str, TomlTable] = {
        name: table[name] if isinstance(table.get(name), dict) else {} for name in ID_TABLES
    }
    if over := [name for name, limit in _LIMITS.items() if len(entries[name]) > limit]:
        raise LevelFaultsError(
            [Problem((name,), f"{len(entries[name]):,} {name} are past the limit of {_LIMITS[name]}") for name in over]
        )
    ids = {name: {fold(key): key for key in entries[name]} for name in ID_TABLES}
    problems: list[Problem] = []
    try:
        level = _WholeTable.model_validate(table, context=ids)
        sound = set(_WholeTable.model_fields)
    except ValidationError as error:
        problems = problems_in(error, _WholeTable, ids=ids)
        parts = _salvaged(table, ids)
        level, sound = _WholeTable.model_construct(**parts), set(parts)
    found = [problem for check, reads in CHECKS.items() if reads <= sound for problem in check(level)]
    # A list that was cut out, or that lost its faulty items, may look empty, which is no second fault.
    reported = {old.key[:length] for old in problems for length in range(2, len(old.key) + 1)}
    reported |= {old.key[:1] for old in problems if old.key[2:]}
    problems += [new for new in found if new.key not in reported]
    modules = _modules(level, ids, problems) if {"system", "systems"} <= sound else ()
    for name, variant in VARIANTS.items():  # They come last, since they build on the system's phases.
        if name in sound and (settings := getattr(level, name)) is not None:
            modules += _module(variant, settings, (name,), ids, problems)
    if problems:
        raise LevelFaultsError(problems)
    return level, modules


def _modules(level: LevelTable, ids: Ids, problems: list[Problem]) -> tuple[RuleModule, ...]:
    names = [STANDARD, *SYSTEMS]
    problems += [
        Problem(("systems", name), f"unknown key{nearest(name, names)}") for name in level.systems if name not in names
    ]
    if level.system not in names:
        problems.append(
            Problem(("system",), f"there is no system {quoted(level.system)}{nearest(level.system, names)}")
        )
    elif level.system != STANDARD:
        table = level.systems.get(level.system, {})
        return _module(SYSTEMS[level.system], table, ("systems", level.system), ids, problems)
    return ()


def _module(
    kind: type[RuleModule], table: TomlTable, key: tuple[str, ...], ids: Ids, problems: list[Problem]
) -> tuple[RuleModule, ...]:
    try:
        return (TypeAdapter(kind).validate_python(table, context=ids),)
    except ValidationError as error:
        problems += problems_in(error, kind, key, ids)
        return ()


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    field = _WholeTable.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata, None]
    return TypeAdapter(kind)


def _salvaged(table: TomlTable, ids: Ids) -> TomlTable:
    """Each top-level table that is valid once its faulty parts are cut out."""
    parts = {}
    for name, field in _WholeTable.model_fields.items():
        if name not in table and not field.is_required():
            parts[name] = field.get_default(call_default_factory=True)
        value = copy.deepcopy(table.get(name))
        for _ in range(4 * (name in table)):
            try:
                parts[name] = _adapter(name).validate_python(value, context=ids)
                break
            except ValidationError as error:
                keys = {fault["loc"][:-1] if fault["type"] == "missing" else fault["loc"] for fault in error.errors()}
                for key in sorted(keys, key=lambda key: [(str(type(part)), part) for part in key], reverse=True):
                    _cut(value, tuple(part for part in key if part != "[key]"))
    return parts


def _cut(value: Any, key: Key) -> None:
    try:
        for part in key[:-1]:
            value = value[part]
        del value[key[-1]]
    except (LookupError, TypeError):
        pass
