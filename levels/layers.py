"""A level's layers, from the root of its `extends` chain up to the `--set` overrides, and their merger."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from userinput.errors import InputError, nearest, quoted
from userinput.paths import typed_path
from userinput.text import TomlTable, parse_toml, read_bytes, read_toml, table_in

BUILT_IN = Path(__file__).parent
MISSIONS = BUILT_IN / "missions"
DEFAULT = "znutar"
FORMAT = 1
MAX_EXTENDS = 8
ID_TABLES = ("areas", "crew", "weapons")
_REMOVABLE = ("deck", "position", "classic", "objective", "reinforcements", "mission", "tips")


class Layer(NamedTuple):
    source: str
    table: TomlTable


def built_in_names() -> list[str]:
    """All but the campaign's."""
    return sorted(path.stem for path in BUILT_IN.glob("*.toml"))


def mission_names() -> list[str]:
    return sorted(path.stem for path in MISSIONS.glob("*.toml"))


def _read(path: Path) -> TomlTable:
    """The built-in files are plain ASCII unless a user has edited them, and loading chardet would slow every start."""
    if BUILT_IN in path.parents and (data := read_bytes(path)).isascii():
        return table_in(data.decode(), path)
    return read_toml(path)


def find(name: str, folders: Sequence[Path], asker: Path | None = None) -> Path:
    """A built-in level by its name, or else a file in one of `folders`, or else a mission."""
    word = name.strip()
    if word.casefold() in built_in_names():
        return BUILT_IN / f"{word.casefold()}.toml"
    for folder in folders:
        for spelling in map(typed_path, (name, word, word.replace("\\", "/"), f"{word}.toml")):
            if os.path.isfile(folder / spelling):  # noqa: PTH113 - it never raises
                return folder / spelling
    # The campaign came later than some users' levels, which keep their names.
    if word.casefold() in mission_names():
        return MISSIONS / f"{word.casefold()}.toml"
    known = [*built_in_names(), *mission_names()]
    place = f"{asker}: extends: " if asker else ""
    raise InputError(f"{place}no level or file is called {quoted(name)}{nearest(Path(word).stem, known)}")


def fold(key: str) -> str:
    return key.strip().casefold()


def _tidy(value: object, source: str, path: tuple[str, ...] = ()) -> object:
    """Keys in lower case, but for the ids that a level defines, which keep their spelling."""
    if isinstance(value, list):
        return [_tidy(item, source, (*path, "")) for item in value]
    if not isinstance(value, dict):
        return value
    seen: dict[str, str] = {}
    for key in value:
        if seen.setdefault(fold(key), key) != key:
            twins = f"{quoted(seen[fold(key)])} and {quoted(key)}"
            raise InputError(f"{source}: {'.'.join(path) or 'top level'}: {twins} are one key, given twice")
    spell = str.strip if len(path) == 1 and path[0] in ID_TABLES else fold
    return {spell(key): _tidy(item, source, (*path, fold(key))) for key, item in value.items()}


def layer(source: str, table: TomlTable) -> Layer:
    tidied = _tidy(table, source)
    assert isinstance(tidied, dict)
    version = tidied.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise InputError(f"{source}: format: this file needs a newer version of Znutar; this one reads format {FORMAT}")
    return Layer(source, tidied)


def read_sheet(path: Path, systems: Collection[str]) -> tuple[str, TomlTable]:
    """A character sheet's system, and the rest of it."""
    return sheet_in(read_toml(path), path, systems)


def sheet_in(written: TomlTable, path: Path, systems: Collection[str]) -> tuple[str, TomlTable]:
    table = layer(str(path), written).table
    table.pop("format", None)
    system = fold(str(table.pop("system", "")))
    if system not in systems:
        choices = " or ".join(systems)
        raise InputError(
            f"{path}: system: the sheet must be for {choices}, not {quoted(system)}{nearest(system, systems)}"
        )
    return system, table


def _sheet_tables(table: TomlTable) -> Iterator[tuple[str, TomlTable]]:
    systems = table.get("systems")
    for name, settings in systems.items() if isinstance(systems, dict) else ():
        if isinstance(settings, dict) and isinstance(settings.get("sheets"), dict):
            yield name, settings["sheets"]


def _anchor_sheets(table: TomlTable, folder: Path) -> None:
    """A sheet may be given as a path, which is relative to the level that gives it."""
    for _, sheets in _sheet_tables(table):
        sheets |= {crew: str(folder / sheet) for crew, sheet in sheets.items() if isinstance(sheet, str)}


def _with_system(table: TomlTable) -> TomlTable:
    """Lay the chosen system's own numbers under the level's, and then read in the sheets that are given as paths."""
    name = fold(str(table.get("system")))
    for path in (BUILT_IN / "systems").glob("*.toml"):
        if path.stem == name:
            table = merged({"systems": {name: layer(name, _read(path)).table}}, table)
    for system, sheets in _sheet_tables(table):
        for crew, sheet in sheets.items():
            if isinstance(sheet, str):
                sheets[crew] = read_sheet(typed_path(sheet), [system])[1]
    return table


def own_layer(path: Path) -> Layer:
    """What the file itself says."""
    table = _read(path)
    if not table:
        raise InputError(f"{path}: the file is empty")
    found = layer(path.stem if path.parent in (BUILT_IN, MISSIONS) else str(path), table)
    for key, own in (("name", path.stem[:80]), ("about", "")):  # A level does not inherit these.
        found.table.setdefault(key, own)
    return found


def chain(path: Path) -> list[Layer]:
    """The file's layers, root first."""
    layers: list[Layer] = []
    seen: list[Path] = []
    while True:
        if path.resolve() in seen:
            loop = " -> ".join([*(found.source for found in reversed(layers)), str(path)])
            raise InputError(f"{layers[0].source}: extends: these levels extend each other in a loop: {loop}")
        if len(seen) > MAX_EXTENDS:
            raise InputError(f"{layers[-1].source}: extends: the chain is past the limit of {MAX_EXTENDS} deep")
        seen.append(path.resolve())
        layers.insert(0, own_layer(path))
        if len(layers) > 1:
            for key in ("mission", "tips"):  # A level that builds on a mission is not that mission.
                layers[0].table.pop(key, None)
        _anchor_sheets(layers[0].table, path.parent)
        parent = layers[0].table.pop("extends", None)
        if parent is None:
            return layers
        if not isinstance(parent, str):
            raise InputError(f"{path}: extends: give a built-in name or a path, in quotes")
        path = find(parent, [path.parent], asker=path)


def value_of(text: str, source: str) -> Any:
    """A TOML value, or else a bare word as a string."""
    value = text.strip()
    try:
        return parse_toml(f"value = {value.lower() if value.lower() in ('true', 'false') else value}", source)["value"]
    except InputError:
        if value.startswith(("[", "{", '"', "'")):
            raise
        return value


def setting(text: str) -> Layer:
    """One `dotted.key=VALUE`."""
    source = f"--set {quoted(text)}"
    key, equals, value = text.partition("=")
    if not (equals and key.strip() and value.strip()) or "\n" in key:
        raise InputError(f"{source}: write it as dotted.key=VALUE, such as monsters.adult.con=14")
    parsed = value_of(value, source)
    for part in reversed(key.split(".", 32)):
        parsed = {part.strip().strip("\"'"): parsed}
    found = layer(source, parsed)
    if "extends" in found.table:
        raise InputError(f"{source}: extends cannot be set; use --level")
    return found


def merged(base: TomlTable, over: TomlTable) -> TomlTable:
    """Tables merge key by key, and anything else replaces."""
    table = dict(base)
    spelling = {fold(key): key for key in base}
    for written, value in over.items():
        key = spelling.get(fold(written), written)
        both_tables = isinstance(value, dict) and isinstance(table.get(key), dict)
        table[key] = merged(table[key], value) if both_tables else value
    return table


def weapon_pieces(table: TomlTable) -> list[str]:
    """The kind of each weapon piece. The table is not checked yet, so it may hold anything."""
    weapons, pieces = table.get("weapons"), []
    for kind, weapon in weapons.items() if isinstance(weapons, dict) else ():
        if isinstance(weapon, dict):
            start = weapon.get("start")
            pieces += [kind] * (len(start) if isinstance(start, list) and start else 1)
    return pieces


def _with_deal_order(table: TomlTable) -> TomlTable:
    """Give each new piece the next place in the deal. It keeps that place whatever later layers add or take out."""
    order, pieces = table.get("deal_order", []), weapon_pieces(table)
    if not isinstance(order, list) or not all(isinstance(kind, str) for kind in order):
        return table
    spelling = {fold(kind): kind for kind in pieces}
    order = [spelling.get(fold(kind), kind) for kind in order]
    return table | {"deal_order": [*order, *(Counter(pieces) - Counter(order)).elements()]}


def flatten(layers: Sequence[Layer]) -> TomlTable:
    """The whole level. What a new ship leaves unsaid about the rules, monsters and cup is as on the Znutar."""
    table: TomlTable = {}
    if layers[0].source != DEFAULT:
        standard = _read(BUILT_IN / f"{DEFAULT}.toml")
        inherited = ["format", "rules", "monsters", *(() if "effects" in layers[0].table else ["effects"])]
        table = {key: standard[key] for key in inherited if key in standard}
    for above in layers:
        table = _with_deal_order(merged(table, above.table))
    if table.get("deal_order") == weapon_pieces(table):
        del table["deal_order"]
    table = _with_system(table)
    for name in (*ID_TABLES, "objective"):
        if isinstance(table.get(name), dict):
            table[name] = {key: entry for key, entry in table[name].items() if entry is not False}
    return {key: value for key, value in table.items() if value is not False or key not in _REMOVABLE}


def source_of(layers: Sequence[Layer], key: Sequence[object]) -> str:
    """The layer to blame for `key`: the topmost of those that say most about it."""

    def depth(candidate: Layer) -> int:
        table: object = candidate.table
        for reached, part in enumerate(key):
            if not isinstance(table, dict):
                return len(key)
            table = next((value for name, value in table.items() if fold(name) == fold(str(part))), None)
            if table is None:
                return reached
        return len(key)

    # A built-in level is sound, so a fault in its part comes from what was laid over it.
    built_in = [*built_in_names(), *mission_names()]
    suspects = [candidate for candidate in layers if candidate.source not in built_in] or list(layers)
    return max(reversed(suspects), key=depth).source
