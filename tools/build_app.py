"""Build dist/Znutar, a folder that runs with no Python installed: python tools/build_app.py

It is for the operating system that builds it.
"""

import io
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib.machinery import PathFinder
from pathlib import Path

import pygame
import PyInstaller.__main__
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
NAME = "Znutar"
PACKAGES = ("ai", "assets", "game", "levels", "userinput", "znutar")
LEFT_OUT = {
    *("dask", "distributed", "gymnasium", "pettingzoo"),  # The extras, which need a Python of their own.
    *("hypothesis", "mypy", "pytest", "setuptools", "tornado"),  # Libraries import these if they are there.
    *("_tkinter", "antigravity", "distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "this", "tkinter"),
    *("turtle", "turtledemo", "venv"),
    *("_dbm", "_gdbm", "nis", "readline"),  # They would bring in system libraries, some under the GPL.
}
SYSTEM_LIBRARIES = ("libgcc_s.so.1", "libstdc++.so.6")
"""A newer Linux's graphics drivers need its own copies."""
ICON_PIXELS = 256


def draw_icon(path: Path) -> None:
    drawing = io.BytesIO((ROOT / "assets/app.svg").read_bytes())
    pygame.image.save(pygame.image.load_sized_svg(drawing, (ICON_PIXELS, ICON_PIXELS)), path)


def own_files() -> list[Path]:
    """The sources go in beside their compiled form, since a run's fingerprint of the code is taken from them."""
    found = (path for package in PACKAGES for path in (ROOT / package).rglob("*"))
    return sorted(path.relative_to(ROOT) for path in found if path.is_file() and "__pycache__" not in path.parts)


def modules() -> list[str]:
    """A user's own bot may import any of ours, or of the standard library, so these are not left to be discovered."""
    ours = [".".join(path.with_suffix("").parts) for path in own_files() if path.suffix == ".py"]
    standard = [name for name in sorted(sys.stdlib_module_names - LEFT_OUT) if PathFinder.find_spec(name)]
    return [*(name.removesuffix(".__init__") for name in ours), *standard]


def libraries() -> list[str]:
    return [Requirement(line).name for line in (ROOT / "requirements.txt").read_text(encoding="utf-8").split()]


def build(dist: Path, work: Path) -> Path:
    work.mkdir(parents=True, exist_ok=True)
    draw_icon(icon := work / f"{NAME}.png")
    options: dict[str, Sequence[object]] = {
        "name": [NAME],
        "distpath": [dist],
        "workpath": [work],
        "specpath": [work],
        "paths": [ROOT],
        "log-level": ["WARN"],
        "add-data": [f"{ROOT / path}:{path.parent}" for path in own_files()],
        "hidden-import": [*modules(), "matplotlib.backends.backend_svg"],
        "collect-all": ["chardet"],
        "recursive-copy-metadata": libraries(),  # It holds their licences.
        "exclude-module": sorted(LEFT_OUT),
        # The commands need a console, but someone who double-clicks does not.
        "hide-console": ["hide-early"] if sys.platform == "win32" else [],
        "icon": [icon] if sys.platform == "win32" else [],
    }
    words = [f"--{option}={value}" for option, values in options.items() for value in values]
    PyInstaller.__main__.run([str(ROOT / "main.py"), "--noconfirm", "--clean", *words])
    for library in SYSTEM_LIBRARIES:
        (dist / NAME / "_internal" / library).unlink(missing_ok=True)
    for file in (icon, ROOT / "LICENSE"):
        shutil.copy(file, dist / NAME)
    # Its metadata alone has no licence.
    shutil.copy(Path(pygame.__file__).parent / "docs/generated/LGPL.txt", dist / NAME / "_internal/pygame")
    return dist / NAME


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="the folder to build Znutar in")
    print(f"Built {build(parser.parse_args().dist.resolve(), ROOT / 'build' / sys.platform)}")


if __name__ == "__main__":
    main()
