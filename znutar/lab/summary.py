"""A study's findings as plain data. The terminal shows its tables, and the HTML report adds its charts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from game.pieces import AreaId
from levels import Blueprint
from znutar.lab.stats import Estimate


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Intervals(NamedTuple):
    """A chart of rates, differences or ratings, each with its interval, and a line at `mark`."""

    title: str
    axis: str
    estimates: Mapping[str, Estimate]
    mark: float | None = None
    percent: bool = True


class Histogram(NamedTuple):
    title: str
    axis: str
    counts: Mapping[int, int]


class Grid(NamedTuple):
    """Rates by row and column, coloured by how far they lie from `centre`."""

    title: str
    cells: Mapping[tuple[str, str], Estimate]
    centre: float
    axes: tuple[str, str] = ("", "")


class ShipMap(NamedTuple):
    title: str
    blueprint: Blueprint
    values: Mapping[AreaId, float]


Chart: TypeAlias = Intervals | Histogram | Grid | ShipMap


class Summary(NamedTuple):
    title: str
    lines: Sequence[str]
    """The findings, in sentences."""
    tables: Sequence[Table]
    charts: Sequence[Chart] = ()
