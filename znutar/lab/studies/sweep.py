"""`sweep`: one or two keys over their ranges."""

from collections.abc import Callable, Sequence
from typing import Any

from game.model.endings import Result
from levels import layers
from znutar.lab.provenance import Stamp
from znutar.lab.ranges import settings_in
from znutar.lab.stats import Estimate
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Chart, Grid, Intervals, Summary, Table
from znutar.lab.target import SCORE_MEANS, Target
from znutar.lab.totals import Totals

KEY = "Under each rate is its 95% interval."


class Point:
    """One value for each key, and the games played with them."""

    def __init__(self, options: SetupOptions, values: dict[str, str]) -> None:
        self.values = values
        self.changes = [f"{key}={value}" for key, value in values.items()]
        self.label = " ".join(self.changes)
        self.setup = options.changed(*self.changes).setup()
        self.totals = Totals(self.setup)

    def play(self, study_runner: StudyRunner, games: range, main: Callable[[], list[Estimate]] | None = None) -> None:
        for (record,) in study_runner.play({self.label: self.setup}, games, main):
            self.totals.add(record)

    def measure(self, target: Target, times: float = 1) -> Estimate:
        return self.totals.score(times) if target.even else self.totals.rate(times=times)

    def win_rates(self) -> list[Estimate]:
        return [self.totals.rate()]

    def json(self) -> dict[str, Any]:
        return {
            "set": {key: layers.value_of(value, key) for key, value in self.values.items()},
            "setup": Stamp.of(self.setup).json(),
            **self.totals.headline(),
        }


def points_of(options: SetupOptions, ranges: Sequence[str]) -> list[Point]:
    return [Point(options, values) for values in settings_in(ranges)]


def title(points: Sequence[Point]) -> str:
    names = list(dict.fromkeys(point.totals.level.name for point in points))
    return " or ".join(names) if len(names) <= 3 else f"{len(names)} levels"


def table(title: str, points: Sequence[Point]) -> Table:
    def row(point: Point) -> list[str]:
        totals = point.totals
        rates = [*(totals.rate(result) for result in (Result.CREW, Result.MONSTERS, Result.DRAW)), totals.score()]
        figures = [f"{totals.games:,}", *(rate.stacked(1) for rate in rates), f"{totals.turns.estimate.value:.1f}"]
        return [*point.values.values(), *figures]

    columns = [*points[0].values, "Games", "Crew win", "Monsters win", "Draw", "Crew score", "Turns"]
    return Table(title, columns, [row(point) for point in points if point.totals.games])


def chart(points: Sequence[Point], target: Target) -> Chart:
    keys, name = list(points[0].values), "Crew score" if target.even else "Crew win rate"
    rates = {tuple(point.values.values()): point.measure(target) for point in points if point.totals.games}
    if len(keys) == 1:
        estimates = {value: rate for (value,), rate in rates.items()}
        return Intervals(f"{name} by {keys[0]}", name, estimates, target.value, margin=target.tolerance)
    return Grid(name, {(row, column): rate for (row, column), rate in rates.items()}, target.value, (keys[0], keys[1]))


def study(options: SetupOptions, games: range, ranges: Sequence[str]) -> Study:
    points = points_of(options, ranges)

    def run(study_runner: StudyRunner) -> Findings:
        for point in points:
            point.play(study_runner, games, point.win_rates)
        lines = [f"Every setting of {' and '.join(points[0].values)} plays the same seeds. {KEY}", SCORE_MEANS]
        summary = Summary(title(points), lines, [table("Sweep", points)], [chart(points, Target(None, 0))])
        return Findings({"seed": options.seed, "points": [point.json() for point in points]}, summary)

    return Study({point.label: point.setup for point in points}, games, len(games) * len(points), run)
