"""The options that the self-play commands share."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from znutar.cli import game_options
from znutar.terminal import options

if TYPE_CHECKING:
    from znutar.lab.study import SetupOptions

_BOT = f"{game_options.BOTS}."


@dataclass
class RunOptions(game_options.LevelOptions):
    """All but the choice of bots."""

    games: Annotated[int | None, Option("--games", metavar="N", min=1, max=10**9, help="Games for each setup.")] = None
    think: game_options.Think = 1.0
    jobs: Annotated[int | None, Option("--jobs", metavar="N", min=1, max=256, help="Default: every core.")] = None
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")] = None
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row for each game.")] = None
    report: Annotated[Path | None, Option("--report", metavar="FILE.html", help="Write a page with charts.")] = None
    game: Annotated[int | None, Option("--game", metavar="I", min=0, max=10**9, help="Play only this game.")] = None
    keep: Annotated[Path | None, Option("--keep", metavar="DIR", help="Write each game there, as a save.")] = None
    as_json: options.Json = False

    def setup_options(self) -> "SetupOptions":
        from znutar.lab.study import SetupOptions
        from znutar.session.loop import fresh_seed

        seed = fresh_seed() if self.seed is None else self.seed
        return SetupOptions(self.level_name, self.overrides, think=self.think, seed=seed)

    def numbers(self, usual: int) -> range:
        return range(self.games or usual) if self.game is None else range(self.game, self.game + 1)


@dataclass
class LabOptions(RunOptions):
    """With one bot for each side."""

    crew: Annotated[str, Option("--crew", metavar="BOT", help=_BOT)] = "heuristic"
    monsters: Annotated[str, Option("--monsters", metavar="BOT", help=_BOT)] = "heuristic"

    def setup_options(self) -> "SetupOptions":
        return replace(super().setup_options(), crew=self.crew, monsters=self.monsters)
