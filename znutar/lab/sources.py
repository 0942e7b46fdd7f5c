"""The source files that decide how a game goes, and a fingerprint of them."""

import ast
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

from game.pieces import Side
from znutar.session.bots import is_custom, make_bot

_ROOT = Path(__file__).parents[2]
_PLAYING = ("ai", "game", "levels", "userinput", "znutar/lab", "znutar/storage", "znutar/session")


def bot_files(who: str) -> list[Path]:
    """A user's bot: its module, and the user's other modules that this imports."""
    if not is_custom(who):
        return []
    make_bot(who, Side.CREW, 1.0)  # This imports it.
    name = who.partition(":")[0]
    source = getattr(sys.modules[name], "__file__", None)
    if source is None:
        return []
    found = [Path(source)]
    root = found[0].parents[name.count(".") + (found[0].stem == "__init__")]
    installed = root.name in ("site-packages", "dist-packages")
    for path in found:
        for file in _imported_by(path, root):
            package = file.relative_to(root).parts[0]
            own = (
                package == name.partition(".")[0]
                if installed
                else package not in ("ai", "game", "levels", "userinput", "znutar")
            )
            if own and file not in found:
                found.append(file)
    return found


def _imported_by(path: Path, root: Path) -> list[Path]:
    """The files under `root` that the module's import statements name."""
    names: list[list[str]] = []
    for node in ast.walk(ast.parse(path.read_bytes() if path.suffix == ".py" else "")):
        if isinstance(node, ast.Import):
            names += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(root).parts[: -node.level] if node.level else ()
            names += [[*package, *filter(None, (node.module or "").split(".")), alias.name] for alias in node.names]
    places = [root.joinpath(*name[:length]) for name in names for length in range(1, len(name) + 1)]
    return [file for place in places for file in (place.with_suffix(".py"), place / "__init__.py") if file.is_file()]


def _digest(paths: list[Path]) -> str:
    """A checkout on Windows has other line ends, and the same code."""
    return sha256(b"\0".join(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)).hexdigest()


_OWN_FILES = [file for part in _PLAYING for kind in ("*.py", "*.json") for file in (_ROOT / part).rglob(kind)]
_OWN_CODE = _digest(sorted(_OWN_FILES, key=Path.as_posix))
"""Taken as the code is loaded: a process that outlives an upgrade still plays the old code."""


@cache
def _bot_code(who: str) -> str:
    return _digest(bot_files(who))


def fingerprints(bots: tuple[str, ...]) -> dict[str, str]:
    """One for Znutar, and one for each of the user's own bots."""
    return {"Znutar": _OWN_CODE, **{f"the bot {who}": _bot_code(who) for who in bots if is_custom(who)}}
