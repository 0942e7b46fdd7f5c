"""The options that the self-play commands share."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from userinput.errors import InputError
from userinput.paths import typed_path
from znutar.cli import game_options
from znutar.terminal import options

if TYPE_CHECKING:
    from znutar.lab.precision import Precision
    from znutar.lab.study import SetupOptions

_BOT = f"{game_options.BOTS}."


def sensible_points(points: float | None) -> float | None:
    if points is not None and not 0.1 <= points <= 50:
        raise BadParameter("give it in percentage points, from 0.1 to 50: 2 means two points either way")
    return points


Points = Annotated[
    float | None,
    Option(
        "--precision",
        metavar="POINTS",
        callback=sensible_points,
        help="Stop once the main interval is within this many points either way. --games is then a limit.",
    ),
]


@dataclass
class RunOptions(game_options.LevelOptions):
    """All but the choice of bots."""

    games: Annotated[int | None, Option("--games", metavar="N", min=1, max=10**9, help="Games for each setup.")] = None
    points: Points = None
    players: game_options.Players = None
    think: game_options.Think = 1.0
    jobs: Annotated[int | None, Option("--jobs", metavar="N", min=1, max=256, help="Default: every core.")] = None
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")] = None
    csv: Annotated[
        Path | None, Option("--csv", metavar="FILE", parser=typed_path, help="Write one row for each game.")
    ] = None
    resume: Annotated[bool, Option("--resume", help="Go on from the rows in --csv.")] = False
    report: Annotated[
        Path | None, Option("--report", metavar="FILE.html", parser=typed_path, help="Write a page with charts.")
    ] = None
    game: Annotated[int | None, Option("--game", metavar="I", min=0, max=10**9, help="Play only this game.")] = None
    keep: Annotated[
        Path | None, Option("--keep", metavar="DIR", parser=typed_path, help="Write each game there, as a save.")
    ] = None
    as_json: options.Json = False

    def __post_init__(self) -> None:
        if self.resume and self.csv is None:
            raise InputError("--resume goes on from the rows of a run: name its file with --csv")

    @cached_property
    def run_seed(self) -> int:
        from znutar.lab.csv_reading import first_seed
        from znutar.session.loop import fresh_seed

        seed = first_seed(self.csv) if self.seed is None and self.resume and self.csv else self.seed
        return fresh_seed() if seed is None else seed

    @property
    def precision(self) -> "Precision | None":
        from znutar.lab.precision import Precision

        return Precision(self.points / 100) if self.points else None

    def setup_options(self) -> "SetupOptions":
        from znutar.lab.study import SetupOptions

        players = 1 if self.players is None else self.players
        return SetupOptions(self.level_name, self.overrides, think=self.think, seed=self.run_seed, players=players)

    def numbers(self, usual: int) -> range:
        if self.game is not None:
            return range(self.game, self.game + 1)
        return range(self.games or (self.precision.most_games if self.precision else usual))

    def flags(self) -> dict[str, object]:
        """Those on which the figures depend. Where the games are played, and what is written, makes no difference."""
        return {
            "--level": self.level,
            "--system": self.system,
            "--sheet": self.sheets,
            "--set": self.settings,
            "--players": self.players,
            "--think": None if self.think == 1 else self.think,
            "--seed": self.run_seed,
            "--games": self.games,
            "--game": self.game,
            "--precision": self.points,
        }


@dataclass
class LabOptions(RunOptions):
    """With one bot for each side."""

    crew: Annotated[str, Option("--crew", metavar="BOT", help=_BOT)] = "heuristic"
    monsters: Annotated[str, Option("--monsters", metavar="BOT", help=_BOT)] = "heuristic"

    def setup_options(self) -> "SetupOptions":
        return replace(super().setup_options(), crew=self.crew, monsters=self.monsters)

    def flags(self) -> dict[str, object]:
        bots = {"--crew": self.crew, "--monsters": self.monsters}
        return {flag: bot for flag, bot in bots.items() if bot != "heuristic"} | super().flags()
