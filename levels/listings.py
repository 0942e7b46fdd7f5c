"""The levels that there are to play. Listing them reads only their headings, so it is quick."""

from pathlib import Path
from typing import NamedTuple

from levels import layers
from userinput.errors import InputError


class Listing(NamedTuple):
    name: str
    """As `levels.load` takes it."""
    title: str
    about: str
    mission: int | None = None
    """Its place in the campaign, from 1."""


def _listing(name: str, path: Path, *, in_campaign: bool = False) -> Listing:
    try:
        table = layers.own_layer(path).table
    except InputError as error:
        return Listing(name, path.stem, f"It cannot be read: {error}")
    return Listing(name, str(table["name"]), str(table["about"]), table["mission"]["number"] if in_campaign else None)


def campaign() -> list[Listing]:
    """The built-in missions, in the order of play."""
    found = [_listing(name, layers.find(name, ()), in_campaign=True) for name in layers.mission_names()]
    return sorted(found, key=lambda listing: listing.mission or 0)


def built_in() -> list[Listing]:
    """The campaign, and then the other built-in levels."""
    names = sorted(layers.built_in_names(), key=lambda name: name != layers.DEFAULT)
    return [*campaign(), *(_listing(name, layers.find(name, ())) for name in names)]


def catalogue(folder: Path) -> list[Listing]:
    """The built-in levels, and then those in `folder`."""
    own = [
        _listing(path.stem if layers.find(path.stem, [Path(), folder]) == path else str(path), path)
        for path in sorted(folder.glob("*.toml"))
        if path.is_file()
    ]
    return [*built_in(), *own]
