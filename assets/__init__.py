"""The shipped art and fonts, found beside this file in a checkout and in an installed wheel alike."""

from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent


@cache
def _files() -> dict[str, Path]:
    found = (file for pattern in ("*.svg", "*.ttf") for file in ROOT.rglob(pattern))
    return {file.relative_to(ROOT).as_posix(): file for file in found}


def path(name: str) -> Path:
    """The file called `name`, such as "crew/cook.svg". It is looked up, never joined, so no name leads outside."""
    try:
        return _files()[name]
    except KeyError:
        raise FileNotFoundError(f"no asset is called {name!r}") from None


@cache
def names(folder: str) -> tuple[str, ...]:
    """The drawings directly in `folder`, sorted and without their ".svg"."""
    drawings = (name.removesuffix(".svg").rpartition("/") for name in _files() if name.endswith(".svg"))
    return tuple(sorted(stem for parent, _, stem in drawings if parent == folder))
