"""The levels and their loader."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from levels import layers
from levels.blueprint import Blueprint
from levels.layers import DEFAULT, built_in_names
from levels.listings import Listing, built_in, campaign, catalogue
from userinput.errors import InputError

__all__ = [
    "DEFAULT",
    "Blueprint",
    "InputError",
    "Listing",
    "built_in",
    "built_in_names",
    "campaign",
    "catalogue",
    "load",
    "load_built_in",
]


def load(level: str | Path = DEFAULT, settings: Iterable[str] = (), folders: Sequence[Path] = ()) -> Blueprint:
    """A built-in level by name, or a file, with `dotted.key=VALUE` overrides. `folders` are searched too."""
    stack = layers.chain(layers.find(str(level), [Path(), *folders]))
    stack += map(layers.setting, settings)
    return Blueprint(layers.flatten(stack), stack)


def load_built_in(name: str) -> Blueprint:
    """Even if a file in the working folder has a mission's name."""
    return load(layers.find(name, ()))
