"""Check that a built app, or an installed wheel's command, does what the source does, when run from another folder.

python tools/check_app.py dist/Znutar/Znutar
"""

import json
import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
STUDY = "--games 4 --seed 1 --jobs 2 --json"
COMMANDS = (
    "--version",
    f"simulate {STUDY} --csv games.csv --report games.html",
    f"simulate {STUDY} --system stress --level skirmish --crew search --monsters search --think 0.02",
    f"simulate {STUDY} --system plot --level classic",
    f"simulate {STUDY} --system rogue --level skirmish --crew brawler:Brawler",
    "levels",
    "character rogue --seed 1 --output hero.toml",
    "check hero.toml",
    "mail new game.json --seed 1 --names Ada,Bo --letters letters",
    "mail turn game.json orders.eml --dry-run",
    "show stowaways --png mission.png",
)
SAME_FILES = ("games.csv", "games.html", "hero.toml", "letters/1.txt", "game-map.png", "mission.png")
ORDERS = "Subject: Turn 0\n\nMedic: start Hospital Ward\n\nOn Monday, Bo wrote:\n> Cook: start Galley\n"
WINDOW_SECONDS = 90


class Trial:
    """One program, in a folder of its own, with no display."""

    def __init__(self, program: list[str], folder: Path) -> None:
        self._program, self.folder = program, folder
        folder.mkdir()
        shutil.copy(ROOT / "examples/brawler.py", folder)
        (folder / "orders.eml").write_text(ORDERS, encoding="utf-8")
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self._environment |= {"ZNUTAR_HOME": "home", "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

    def start(self, command: str) -> "subprocess.Popen[bytes]":
        words = [*self._program, *command.split()]
        return subprocess.Popen(words, cwd=self.folder, env=self._environment, stdout=subprocess.PIPE)

    def output(self, command: str) -> bytes:
        with self.start(command) as process:
            printed = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{self._program[-1]} {command}: it exited with {process.returncode}")
        return printed

    def check_window(self) -> None:
        """The bots think in a worker, and the game saves itself, so a save that moves on shows that all of it runs."""
        deadline = time.monotonic() + WINDOW_SECONDS
        with self.start("play game.json --crew heuristic") as window:
            try:
                while json.loads(self.output("show game.json --json"))["turn"] == 0:
                    if window.poll() is not None or time.monotonic() > deadline:
                        sys.exit("The window played nothing.")
                    time.sleep(1)
            finally:
                window.kill()


def check(program: Path, folder: Path) -> None:
    source = Trial([sys.executable, str(ROOT / "main.py")], folder / "source")
    built = Trial([str(program)], folder / "built")
    for command in COMMANDS:
        if built.output(command) != source.output(command):
            sys.exit(f"{command}: it does not print what the source prints")
    for name in SAME_FILES:
        if (built.folder / name).read_bytes() != (source.folder / name).read_bytes():
            sys.exit(f"{name} is not what the source writes")
    built.check_window()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    program = parser.parse_args().program.absolute()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        check(program, Path(folder))
    print(f"{program.name} plays the same games as the source, and its window runs.")


if __name__ == "__main__":
    main()
