"""What the self-play commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from znutar.cli import options, output

if TYPE_CHECKING:
    from znutar.lab.bench import Bench, Findings, Recipe, Study

_BOT = "A built-in bot, or module:factory."


@dataclass
class LabOptions(options.LevelOptions):
    games: Annotated[int | None, Option("--games", metavar="N", min=1, max=10**9, help="Games for each setup.")] = None
    crew: Annotated[str, Option("--crew", metavar="BOT", help=_BOT)] = "heuristic"
    monsters: Annotated[str, Option("--monsters", metavar="BOT", help=_BOT)] = "heuristic"
    think: options.Think = 1.0
    jobs: Annotated[int | None, Option("--jobs", metavar="N", min=1, max=256, help="Default: every core.")] = None
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.")] = None
    csv: Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row for each game.")] = None
    report: Annotated[Path | None, Option("--report", metavar="FILE.html", help="Write a page with charts.")] = None
    game: Annotated[int | None, Option("--game", metavar="I", min=0, max=10**9, help="Play only this game.")] = None
    keep: Annotated[Path | None, Option("--keep", metavar="DIR", help="Write each game there, as a save.")] = None
    as_json: options.Json = False

    def recipe(self) -> "Recipe":
        from znutar.lab.bench import Recipe
        from znutar.session.loop import fresh_seed

        seed = fresh_seed() if self.seed is None else self.seed
        return Recipe(self.level_name, self.overrides, self.crew, self.monsters, self.think, seed)

    def numbers(self, usual: int) -> range:
        return range(self.games or usual) if self.game is None else range(self.game, self.game + 1)

    def run(self, study: "Study", labelled: bool = True) -> None:
        from znutar.lab.bench import Bench
        from znutar.lab.games import Record
        from znutar.lab.rows import csv_rows
        from znutar.lab.runner import Runner, cores
        from znutar.records import files

        for path in filter(None, (self.csv, self.report)):
            files.check_writable(path)
        if self.keep:
            files.make_folder(self.keep)
        weapons = dict.fromkeys(kind for setup in study.setups for kind in setup.blueprint.level.weapons)
        with (
            Runner(min(self.jobs or cores(), study.games), self.scheduler) as runner,
            output.progress(study.games) as count,
            csv_rows(self.csv, weapons, labelled) as add_row,
        ):

            def on_record(record: Record, label: str) -> None:
                count(1)
                add_row(record, label)

            bench = Bench(runner, on_record, self.keep)
            findings = study.run(bench)
        self._present(findings, bench)

    def _present(self, findings: "Findings", bench: "Bench") -> None:
        failures, interrupted = bench.failures, bench.runner.interrupted
        remarks = [f"Game {record.game}, whose seed is {record.seed}: {record.error}" for record in failures.first]
        if failures.count:
            remarks.append(f"Games that a bot broke, and that count towards no result: {failures.count:,}.")
        if interrupted:
            remarks.append("Interrupted: these are the games that had finished.")
        if self.as_json:
            output.emit(True, {**findings.json, **failures.json(), "interrupted": interrupted}, "")
        else:
            output.print_sheet(findings.sheet)
        for remark in remarks:
            output.warn(remark)
        if self.report:
            from znutar.lab.page import page
            from znutar.records import files

            files.write(self.report, page(findings.sheet, remarks).encode(errors="replace"))
        if remarks:
            raise typer.Exit(output.INTERRUPTED if interrupted else output.BOT_FAILED)
