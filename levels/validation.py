"""From a merged table to a checked one, or to every fault in it at once."""

import copy
from functools import cache
from typing import Annotated, Any

from pydantic import TypeAdapter, ValidationError, create_model

from game.modules import STANDARD, SYSTEMS, VARIANTS
from game.rules.rulebook import RuleModule
from levels.checks import CHECKS
from levels.fields import Key, Problem, problems_in
from levels.layers import ID_TABLES, fold
from levels.schema import MAX_AREAS, MAX_CREW, MAX_PIECES, LevelTable
from userinput.errors import nearest, quoted
from userinput.text import TomlTable

_LIMITS = {"areas": MAX_AREAS, "crew": MAX_CREW, "weapons": MAX_PIECES}
_VARIANT_TABLES: dict[str, Any] = dict.fromkeys(VARIANTS, (dict[str, Any] | None, None))
_WholeTable = create_model("_WholeTable", __module__=__name__, __base__=LevelTable, **_VARIANT_TABLES)
Ids = dict[str, dict[str, str]]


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
