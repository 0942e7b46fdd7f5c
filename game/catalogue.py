"""The one list of rule modules. The core imports none of them, and each is loaded only when a level asks for it."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

from game.level import Level, RuleModule

STANDARD = "standard"

SYSTEMS: dict[str, str | type[RuleModule]] = {
    "stress": "game.systems.stress.aboard:Stress",
    "plot": "game.systems.plot.aboard:Plot",
    "rogue": "game.systems.rogue.aboard:Rogue",
}
"""The other ways to fight. Each is a dataclass, filled in from the level's `[systems.NAME]` table."""

CLASSIC = "game.classic:Classic"
"""The boxed game's rules, filled in from the level's `[classic]` table. They combine with any system."""


def classic() -> type[RuleModule]:
    found: type[RuleModule] = resolve_name(CLASSIC)
    return found


def system(name: str) -> type[RuleModule]:
    entry = SYSTEMS[name]
    found: type[RuleModule] = resolve_name(entry) if isinstance(entry, str) else entry
    return found


def companions(level: Level, package: str) -> list[ModuleType]:
    """What another layer knows about the level's rule modules: `package.NAME`, for each module's `name`."""
    names = (getattr(module, "name", None) for module in level.modules)
    return [companion for name in names if name and (companion := _companion(f"{package}.{name}"))]


@cache
def _companion(path: str) -> ModuleType | None:
    return import_module(path) if find_spec(path) else None
