"""What the self-play commands share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from znutar.cli import output

if TYPE_CHECKING:
    from levels import Blueprint
    from znutar.lab.games import Setup
    from znutar.lab.runner import Runner
    from znutar.lab.sheet import Sheet
    from znutar.lab.tally import Failures

Games = Annotated[int, Option("--games", metavar="N", min=1, max=10**9, help="How many games to play.")]
CrewBot = Annotated[str, Option("--crew", metavar="BOT", help="A built-in bot, or module:factory.")]
MonstersBot = Annotated[str, Option("--monsters", metavar="BOT", help="A built-in bot, or module:factory.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", min=1, max=256, help="Processes.  [default: all cores]")]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Write one row for each game.")]


def setup(blueprint: "Blueprint", crew: str, monsters: str, think: float, seed: int | None) -> "Setup":
    from game.pieces import Side
    from znutar.lab.games import Setup
    from znutar.session.bots import checked_who
    from znutar.session.loop import fresh_seed

    bots = checked_who(crew, Side.CREW, humans=False), checked_who(monsters, Side.MONSTERS, humans=False)
    return Setup.of(blueprint, *bots, think, fresh_seed() if seed is None else seed)


@contextmanager
def runner(jobs: int | None, games: int) -> Iterator["Runner"]:
    from znutar.lab.runner import Runner, cores

    with output.progress(games) as count, Runner(min(jobs or cores(), games), count) as running:
        yield running


def finish(as_json: bool, data: Mapping[str, object], sheet: "Sheet", ran: "Runner", failures: "Failures") -> None:
    if as_json:
        output.emit(as_json, {**data, "interrupted": ran.interrupted}, "")
    else:
        output.print_sheet(sheet)
    for record in failures.first:
        output.warn(f"Game {record.game}, whose seed is {record.seed}: {record.error}")
    if failures.count:
        output.warn(f"Games that a bot broke, and that count towards no result: {failures.count:,}.")
    if ran.interrupted:
        output.warn("Interrupted: these are the games that had finished.")
        raise typer.Exit(output.INTERRUPTED)
    if failures.count:
        raise typer.Exit(output.BOT_FAILED)
