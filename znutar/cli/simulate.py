"""The `simulate` command."""

from pathlib import Path
from typing import Annotated

from typer import Option

from znutar.cli import lab, options


def simulate(
    games: lab.Games = 1000,
    crew: lab.CrewBot = "heuristic",
    monsters: lab.MonstersBot = "heuristic",
    think: options.Think = 1.0,
    level: options.Level = None,
    seed: options.Seed = None,
    system: options.System = None,
    settings: options.Settings = None,
    jobs: lab.Jobs = None,
    csv: lab.Csv = None,
    game: Annotated[int | None, Option("--game", metavar="I", min=0, help="Play only this game of the run.")] = None,
    keep: Annotated[Path | None, Option("--keep", metavar="DIR", help="Write each game there, as a save.")] = None,
    as_json: options.Json = False,
) -> None:
    """Play games between bots, without a window, and sum them up."""
    from znutar.lab.rows import csv_rows
    from znutar.lab.summary import summary
    from znutar.lab.tally import Tally
    from znutar.records import files

    blueprint = options.blueprint(level, system, settings)
    setup = lab.setup(blueprint, crew, monsters, think, seed)
    numbers = range(games) if game is None else range(game, game + 1)
    if csv:
        files.check_writable(csv)
    if keep:
        files.make_folder(keep)
    tally = Tally(setup)
    with lab.runner(jobs, len(numbers)) as runner, csv_rows(csv, list(blueprint.level.weapons)) as add_row:
        for (record,) in runner.rounds([setup], numbers, keep):
            tally.add(record)
            add_row(record, {})
    lab.finish(as_json, tally.json(), summary(tally), runner, tally.failures)
