"""`sweep`: one or two keys over their ranges."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from math import prod
from typing import Any

from game.model.endings import Result
from levels import layers
from userinput.errors import InputError, quoted
from znutar.lab.studies.simulate import players_line
from znutar.lab.study import Findings, SetupOptions, Study, StudyRunner
from znutar.lab.summary import Chart, Grid, Intervals, Summary, Table
from znutar.lab.totals import Totals

MAX_POINTS = 400
_NUMBER = r"\s*(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)\s*"


def _values(text: str, values: str) -> list[str]:
    span = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", values)
    if span is None:
        return list(dict.fromkeys(value.strip() for value in values.split(",")))
    low, high, step = (Decimal(number or 1) for number in span.groups())
    if step <= 0 or high < low:
        raise InputError(f"{quoted(text)}: a range runs upwards, by a step above 0")
    return [str(low + step * place) for place in range(min(int((high - low) / step), MAX_POINTS) + 1)]


class Point:
    """One value for each key, and the games played with them."""

    def __init__(self, options: SetupOptions, values: dict[str, str]) -> None:
        self.values = values
        self.changes = [f"{key}={value}" for key, value in values.items()]
        self.label = " ".join(self.changes)
        self.setup = options.changed(*self.changes).setup()
        self.totals = Totals(self.setup)

    def play(self, study_runner: StudyRunner, games: range) -> None:
        for (record,) in study_runner.play({self.label: self.setup}, games):
            self.totals.add(record)

    def json(self) -> dict[str, Any]:
        return {
            "set": {key: layers.value_of(value, key) for key, value in self.values.items()},
            **self.totals.headline(),
        }


def points_of(options: SetupOptions, ranges: Sequence[str]) -> list[Point]:
    axes = {}
    for text in ranges:
        key, _, values = text.partition("=")
        if not (key.strip() and values.strip()):
            raise InputError(f"{quoted(text)}: write KEY=LOW..HIGH, KEY=LOW..HIGH:STEP or KEY=A,B,C")
        axes[key.strip()] = _values(text, values)
    if not 1 <= len(axes) == len(ranges) <= 2:
        raise InputError("give one key, or two different ones, such as monsters.adult.con=12..20")
    if prod(map(len, axes.values())) > MAX_POINTS:
        raise InputError(f"the ranges are past the limit of {MAX_POINTS} settings")
    return [Point(options, dict(zip(axes, values, strict=True))) for values in product(*axes.values())]


def table(title: str, points: Sequence[Point]) -> Table:
    def row(point: Point) -> list[str]:
        totals = point.totals
        rates = (totals.rate(result).percent() for result in (Result.CREW, Result.MONSTERS, Result.DRAW))
        return [*point.values.values(), f"{totals.games:,}", *rates, f"{totals.turns.estimate.value:.1f}"]

    columns = [*points[0].values, "Games", "Crew win", "Monsters win", "Draw", "Turns"]
    return Table(title, columns, [row(point) for point in points if point.totals.games])


def chart(points: Sequence[Point], target: float) -> Chart:
    keys = list(points[0].values)
    rates = {tuple(point.values.values()): point.totals.rate() for point in points if point.totals.games}
    if len(keys) == 1:
        return Intervals(
            f"Crew wins by {keys[0]}", "Crew win", {value: rate for (value,), rate in rates.items()}, target
        )
    return Grid("Crew wins", {(row, column): rate for (row, column), rate in rates.items()}, target, (keys[0], keys[1]))


def study(options: SetupOptions, games: range, ranges: Sequence[str]) -> Study:
    points = points_of(options, ranges)

    def run(study_runner: StudyRunner) -> Findings:
        for point in points:
            point.play(study_runner, games)
        setup = points[0].setup
        lines = [f"The same seeds for all: {players_line(setup)}, seed {setup.seed}. Brackets hold 95% intervals."]
        summary = Summary(setup.blueprint.level.name, lines, [table("Sweep", points)], [chart(points, 0.5)])
        return Findings({"seed": options.seed, "points": [point.json() for point in points]}, summary)

    labels = [point.label for point in points]
    return Study([point.setup for point in points], labels, games, len(games) * len(points), run)
