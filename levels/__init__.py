"""The levels and their loader."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from levels import layers
from levels.blueprint import Blueprint
from levels.layers import DEFAULT, built_in_names
from levels.listings import Listing, campaign, catalogue
from userinput.errors import InputError

__all__ = ["DEFAULT", "Blueprint", "InputError", "Listing", "built_in_names", "campaign", "catalogue", "load"]


def load(level: str | Path = DEFAULT, settings: Iterable[str] = (), folders: Sequence[Path] = ()) -> Blueprint:
    """A built-in level by name, or a file, with `dotted.key=VALUE` overrides. `folders` are searched too."""
    stack = layers.chain(layers.find(str(level), [Path(), *folders]))
    stack += map(layers.setting, settings)
    return Blueprint(layers.flatten(stack), stack)
