"""From a merged table to a checked one, or to every fault in it at once."""

import copy
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError

from game import catalogue
from game.level import RuleModule
from levels.checks import CHECKS
from levels.fields import Key, Problem, problems_in
from levels.layers import ID_TABLES, fold
from levels.problems import nearest, quoted
from levels.schema import MAX_AREAS, MAX_CREW, MAX_PIECES, LevelTable
from levels.text import Table

_LIMITS = {"areas": MAX_AREAS, "crew": MAX_CREW, "weapons": MAX_PIECES}
Ids = dict[str, dict[str, str]]


class LevelFaultsError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


def validate(table: Table) -> tuple[LevelTable, tuple[RuleModule, ...]]:
    entries: dict[str, Table] = {name: table[name] if isinstance(table.get(name), dict) else {} for name in ID_TABLES}
    if over := [name for name, limit in _LIMITS.items() if len(entries[name]) > limit]:
        raise LevelFaultsError(
            [Problem((name,), f"{len(entries[name]):,} {name} are past the limit of {_LIMITS[name]}") for name in over]
        )
    ids = {name: {fold(key): key for key in entries[name]} for name in ID_TABLES}
    problems: list[Problem] = []
    try:
        level = LevelTable.model_validate(table, context=ids)
        sound = set(LevelTable.model_fields)
    except ValidationError as error:
        problems = problems_in(error, LevelTable, ids=ids)
        parts = _salvaged(table, ids)
        level, sound = LevelTable.model_construct(**parts), set(parts)
    found = [problem for check, reads in CHECKS.items() if reads <= sound for problem in check(level)]
    # A list that was cut out, or that lost its faulty items, may look empty, which is no second fault.
    reported = {old.key[:length] for old in problems for length in range(2, len(old.key) + 1)}
    reported |= {old.key[:1] for old in problems if old.key[2:]}
    problems += [new for new in found if new.key not in reported]
    modules = _modules(level, ids, problems) if {"system", "systems"} <= sound else ()
    if "classic" in sound and level.classic is not None:  # It comes last, since it builds on the system's phases.
        modules += _module(catalogue.classic(), level.classic, ("classic",), ids, problems)
    if problems:
        raise LevelFaultsError(problems)
    return level, modules


def _modules(level: LevelTable, ids: Ids, problems: list[Problem]) -> tuple[RuleModule, ...]:
    names = [catalogue.STANDARD, *catalogue.SYSTEMS]
    problems += [
        Problem(("systems", name), f"unknown key{nearest(name, names)}") for name in level.systems if name not in names
    ]
    if level.system not in names:
        problems.append(
            Problem(("system",), f"there is no system {quoted(level.system)}{nearest(level.system, names)}")
        )
    elif level.system != catalogue.STANDARD:
        table = level.systems.get(level.system, {})
        return _module(catalogue.system(level.system), table, ("systems", level.system), ids, problems)
    return ()


def _module(
    kind: type[RuleModule], table: Table, key: tuple[str, ...], ids: Ids, problems: list[Problem]
) -> tuple[RuleModule, ...]:
    try:
        return (TypeAdapter(kind).validate_python(table, context=ids),)
    except ValidationError as error:
        problems += problems_in(error, kind, key, ids)
        return ()


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    field = LevelTable.model_fields[name]
    kind: Any = Annotated[field.annotation, *field.metadata, None]
    return TypeAdapter(kind)


def _salvaged(table: Table, ids: Ids) -> Table:
    """Each top-level table that is valid once its faulty parts are cut out."""
    parts = {}
    for name, field in LevelTable.model_fields.items():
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
