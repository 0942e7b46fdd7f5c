"""Paths as people type them, where no shell has expanded them: on Windows, in a setting or after an equals sign."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path


def typed_path(text: str) -> Path:
    """`~` is the user's home, but only as a whole first part: `~draft.txt` is a file."""
    path = Path(text)
    return path.expanduser() if path.parts[:1] == ("~",) and text.startswith("~") else path


def with_wildcards_expanded(paths: Iterable[Path]) -> list[Path]:
    """A pattern that fits no file stays as it is, to be refused by name."""
    return [Path(found) for path in paths for found in _matches(path) or [str(path)]]


def _matches(path: Path) -> list[str]:
    if os.path.lexists(path):
        return []
    return sorted(glob.glob(str(path).replace("[", "[[]")))  # noqa: PTH207 - Path's takes no absolute pattern
