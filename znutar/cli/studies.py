"""The self-play commands, and what they share."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, BadParameter, Option

from znutar.cli import game_options
from znutar.terminal import options, output
from znutar.terminal.options import sharing
from znutar.terminal.output import printable

if TYPE_CHECKING:
    from znutar.lab.outputs import Outputs
    from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
    from znutar.lab.summary import Summary

_BOT = "A built-in bot, or module:factory."


@dataclass
class LabOptions(game_options.LevelOptions):
    games: Annotated[int | None, Option("--games", metavar="N", min=1, max=10**9, help="Games for each setup.")] = None
    crew: Annotated[str, Option("--crew", metavar="BOT", help=_BOT)] = "heuristic"
    monsters: Annotated[str, Option("--monsters", metavar="BOT", help=_BOT)] = "heuristic"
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
        return SetupOptions(self.level_name, self.overrides, self.crew, self.monsters, self.think, seed)

    def numbers(self, usual: int) -> range:
        return range(self.games or usual) if self.game is None else range(self.game, self.game + 1)

    def run(self, study: "Study") -> None:
        from znutar.lab.games import Record
        from znutar.lab.outputs import Outputs
        from znutar.lab.runner import Runner, cores
        from znutar.lab.stopping import Stop
        from znutar.lab.study import StudyRunner, bots_of

        outputs, stop = Outputs(study, self.csv, self.report, self.keep, output.warn), Stop()
        runner = Runner(stop, min(self.jobs or cores(), study.games), self.scheduler, bots_of(study.setups))
        with stop.listening():
            with closing(outputs), runner, _progress(study.games) as count:

                def on_record(record: Record, label: str) -> None:
                    count(1)
                    outputs.add(record, label)

                study_runner = StudyRunner(runner, on_record, keep=self.keep is not None)
                findings = study.run(study_runner)
            self._present(findings, study_runner, outputs)
        if stop.signal:
            raise typer.Exit(output.SIGNALLED + stop.signal)
        if runner.breakdown or outputs.faults:
            raise typer.Exit(output.BAD_INPUT)
        if study_runner.failures.count:
            raise typer.Exit(output.BOT_FAILED)

    def _present(self, findings: "Findings", study_runner: "StudyRunner", outputs: "Outputs") -> None:
        failures, runner = study_runner.failures, study_runner.runner
        remarks = [f"Game {record.game}, whose seed is {record.seed}: {record.error}" for record in failures.first]
        if failures.count:
            remarks.append(f"Games that a bot broke, and that count towards no result: {failures.count:,}.")
        # A signal to the whole process group kills the workers too, and that is no fault of theirs.
        if runner.breakdown and not runner.stop.signal:
            remarks.append(runner.breakdown)
        if runner.interrupted:
            remarks.append("Interrupted: these are the games that had finished.")
        try:
            if self.as_json:
                output.emit(True, {**findings.json, **failures.json(), "interrupted": runner.interrupted}, "")
            else:
                _print_summary(findings.summary)
            # A fault was told as it happened, which may be far up the screen by now.
            for remark in (*remarks, *outputs.faults.values()):
                output.warn(remark)
        finally:
            outputs.finish(findings.summary, remarks)


def _print_summary(summary: "Summary") -> None:
    """The tables come first, so that the findings are still on the screen at the end."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    text, on_screen = io.StringIO(), sys.stdout.isatty()
    screen = Console()
    console = Console(
        file=text,
        force_terminal=screen.is_terminal and not screen.legacy_windows,
        width=screen.width if on_screen else 200,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for table in reversed(summary.tables):
        console.print(printable(table.title), style="bold")
        shown = Table(box=box.SIMPLE_HEAD, padding=0, show_edge=False)
        for place, column in enumerate(table.columns):
            shown.add_column(f" {printable(column)}", justify="right" if place else "left", overflow="fold")
        for row in table.rows:
            shown.add_row(*(f" {printable(cell)}" for cell in row))
        console.print(shown, "")
    console.print(printable(summary.title), style="bold")
    for line in summary.lines:
        console.print(printable(line), soft_wrap=True)
    output.show(text.getvalue())


@contextmanager
def _progress(total: int | None) -> Iterator[Callable[[int], None]]:
    """Yields a function that counts games. The bar is shown only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda games: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("games", total=total)
    bar.start()
    try:
        yield lambda games: bar.advance(task, games)
    finally:
        with suppress(OSError):  # The terminal may have been closed.
            bar.stop()


def _rate(text: str) -> float:
    try:
        rate = float(text.rstrip("%"))
    except ValueError:
        rate = 0.5 if text == "even" else -1
    rate /= 100 if text.endswith("%") or rate > 1 else 1
    if not 0 <= rate <= 1:
        raise BadParameter("give a win rate, such as 0.6 or 60%")
    return rate


Target = Annotated[str, Option("--target", metavar="RATE", help="The crew win rate that is wanted.")]
Ranges = Annotated[
    list[str], Argument(metavar="KEY=RANGE", help="One or two keys, each with LOW..HIGH, LOW..HIGH:STEP or A,B,C.")
]


@sharing(LabOptions)
def simulate(lab: LabOptions) -> None:
    """Play games between bots, without a window, and sum them up."""
    from znutar.lab.studies import simulate

    lab.run(simulate.study(lab.setup_options(), lab.numbers(1000)))


@sharing(LabOptions)
def compare(
    lab: LabOptions,
    changes: Annotated[
        list[str] | None,
        Argument(metavar="CHANGE", help="What B changes: KEY=VALUE of the level, level=, crew=, monsters= or think=."),
    ] = None,
    pairings: Annotated[
        list[str] | None, Option("--pairing", metavar="CREW,MONSTERS", help="Bots to compare under. Repeat it freely.")
    ] = None,
    target: Target = "50%",
) -> None:
    """Play a change against the game as it is, on paired seeds: compare monsters.adult.con=14"""
    from znutar.lab.studies import compare

    lab.run(compare.study(lab.setup_options(), lab.numbers(1000), changes or (), pairings or (), _rate(target)))


@sharing(LabOptions)
def draws(lab: LabOptions) -> None:
    """Force each weapon to each effect, on paired seeds, and rank the draws."""
    from znutar.lab.studies import draws

    lab.run(draws.study(lab.setup_options(), lab.numbers(200)))


@sharing(LabOptions)
def sweep(lab: LabOptions, ranges: Ranges) -> None:
    """Try one or two keys over their ranges: sweep monsters.adult.con=12..20:2"""
    from znutar.lab.studies import sweep

    lab.run(sweep.study(lab.setup_options(), lab.numbers(500), ranges))


@sharing(LabOptions)
def tune(lab: LabOptions, ranges: Ranges, target: Target = "50%") -> None:
    """Find the setting nearest a wanted win rate, and confirm it on fresh seeds: tune monsters.adult.con=12..24"""
    from znutar.lab.studies import tune

    lab.run(tune.study(lab.setup_options(), lab.numbers(1000), ranges, _rate(target)))
