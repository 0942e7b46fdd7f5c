"""Finds what another layer knows about a rule module."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from game.model.level import Level


def companions(level: Level, package: str) -> list[ModuleType]:
    """What another layer knows about the level's rule modules: `package.NAME`, for each module's `name`."""
    names = (getattr(module, "name", None) for module in level.modules)
    return [companion for name in names if name and (companion := _companion(f"{package}.{name}"))]


@cache
def _companion(path: str) -> ModuleType | None:
    return import_module(path) if find_spec(path) else None
