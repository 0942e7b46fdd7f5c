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
    margin: float = 0.0
    """How far either side of `mark` is shaded, as near enough."""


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


class Curves(NamedTuple):
    """Rates over the steps 0, 1, 2 and so on, each line in a band of its intervals."""

    title: str
    axes: tuple[str, str]
    lines: Mapping[str, Sequence[Estimate]]


class Bars(NamedTuple):
    """A bar for each of `names`, stacked from its value in each of `parts`."""

    title: str
    axis: str
    names: Sequence[str]
    parts: Mapping[str, Sequence[float]]


Chart: TypeAlias = Intervals | Histogram | Grid | ShipMap | Curves | Bars


class Section(NamedTuple):
    """One topic's part of a summary."""

    lines: Sequence[str] = ()
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()


class Summary(NamedTuple):
    title: str
    lines: Sequence[str]
    """The findings, in sentences."""
    tables: Sequence[Table]
    charts: Sequence[Chart] = ()
    setup: Mapping[str, str] = {}
    command: str = ""

    def including(self, section: Section) -> "Summary":
        return self._replace(
            lines=[*self.lines, *section.lines],
            tables=[*self.tables, *section.tables],
            charts=[*self.charts, *section.charts],
        )
