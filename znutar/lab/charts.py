"""A summary's charts, drawn as SVG."""

import io
import textwrap
import warnings
from collections.abc import Iterable

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator, PercentFormatter

from znutar.lab.summary import Bars, Chart, Curves, Grid, Histogram, Intervals, ShipMap

_INK, _BLUE = "#1d1733", "#2f6fb5"
_SERIES = (_BLUE, "#5fae2e", "#e08a1e", "#7b4ea3")
_LETTERS_ACROSS = 90
_STYLE = {
    "text.parse_math": False,  # Names from users stay text.
    "svg.hashsalt": "znutar",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 10,
}


def svg(chart: Chart) -> bytes:
    with mpl.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore")  # A name may use letters that the font lacks.
        figure = Figure((9, 3), layout="constrained")
        axes = figure.add_subplot()
        match chart:
            case Intervals():
                height = _intervals(axes, chart)
            case Histogram():
                height = _histogram(axes, chart)
            case Grid():
                height = _grid(axes, chart)
            case ShipMap():
                height = _ship(axes, chart)
            case Curves():
                height = _curves(axes, chart)
            case Bars():
                height = _bars(axes, chart)
        figure.set_figheight(height)
        data = io.BytesIO()
        figure.savefig(data, format="svg", metadata={"Date": None, "Creator": None})
    return data.getvalue()


def _short(name: str) -> str:
    """A long name is wrapped, since two lists of a sweep may differ only at their ends."""
    return textwrap.fill(name, 48, max_lines=6, placeholder="…")


def _lines(names: Iterable[str]) -> int:
    return max((_short(name).count("\n") + 1 for name in names), default=1)


def _intervals(axes: Axes, chart: Intervals) -> float:
    estimates, places = list(chart.estimates.values()), range(len(chart.estimates))
    axes.hlines(places, [one.low for one in estimates], [one.high for one in estimates], _BLUE, linewidth=2)
    axes.plot([one.value for one in estimates], places, "o", color=_INK)
    if chart.mark is not None:
        axes.axvline(chart.mark, color="grey", linestyle="--", linewidth=1)
        if chart.margin:
            axes.axvspan(chart.mark - chart.margin, chart.mark + chart.margin, color=_SERIES[1], alpha=0.15, zorder=0)
    axes.set_yticks(places, map(_short, chart.estimates))
    axes.set(xlabel=f"{chart.axis}, with its 95% interval", ylim=(len(places) - 0.5, -0.6))
    if chart.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.3)
    return 0.9 + (0.08 + 0.18 * _lines(chart.estimates)) * len(places)


def _histogram(axes: Axes, chart: Histogram) -> float:
    axes.bar(list(chart.counts), list(chart.counts.values()), color=_BLUE)
    axes.set(xlabel=chart.axis, ylabel="Games")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(MaxNLocator("auto", integer=True))
    return 2.6


def _curves(axes: Axes, chart: Curves) -> float:
    for (name, line), colour in zip(chart.lines.items(), _SERIES, strict=False):
        values, lows, highs = zip(*line, strict=True)
        axes.plot(values, "o-", color=colour, label=name, markersize=4, clip_on=False)
        axes.fill_between(range(len(line)), lows, highs, color=colour, alpha=0.2, linewidth=0)
    axes.set(xlabel=chart.axes[0], ylabel=chart.axes[1], ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="center right")
    return 3.4


def _bars(axes: Axes, chart: Bars) -> float:
    places, ends = range(len(chart.names)), np.zeros(len(chart.names))
    for (name, values), colour in zip(chart.parts.items(), _SERIES, strict=False):
        axes.barh(places, values, left=ends, color=colour, label=name)
        ends = ends + values
    axes.set_yticks(places, map(_short, chart.names))
    axes.set(xlabel=chart.axis, xlim=(0, 1.05 * ends.max() or 1), ylim=(len(places) - 0.5, -0.6))
    axes.grid(axis="x", alpha=0.3)
    if len(chart.parts) > 1:
        axes.legend(loc="lower right")
    return 1.1 + 0.26 * len(places)


def _grid(axes: Axes, chart: Grid) -> float:
    rows, columns = (list(dict.fromkeys(cell[side] for cell in chart.cells)) for side in (0, 1))
    offsets = np.full((len(rows), len(columns)), np.nan)
    for (row, column), rate in chart.cells.items():
        y, x = rows.index(row), columns.index(column)
        offsets[y, x] = rate.value - chart.centre
        if len(columns) <= 16:
            axes.text(x, y - 0.14, f"{rate.value:.0%}", ha="center", va="center", color=_INK, weight="bold")
            axes.text(x, y + 0.24, f"{100 * rate.low:.0f}–{100 * rate.high:.0f}", ha="center", va="center", size=8)
    # Only the paler part of the scale is used, so that dark text stays legible on it.
    span = 1.7 * max([0.05, *(abs(rate.value - chart.centre) for rate in chart.cells.values())])
    axes.imshow(offsets, cmap="RdBu", vmin=-span, vmax=span, aspect="auto", interpolation="none")
    axes.set_xticks(range(len(columns)), map(_short, columns))
    longest = max((len(line) for column in columns for line in _short(column).splitlines()), default=0)
    crowded = longest * len(columns) > _LETTERS_ACROSS
    if crowded:
        axes.tick_params(axis="x", labelrotation=90)
    axes.set_yticks(range(len(rows)), map(_short, rows))
    key = f"Blue is above {chart.centre:.0%} and red is below.\nThe small figures are 95% intervals."
    axes.set(ylabel=chart.axes[0], xlabel=f"{chart.axes[1]}\n{key}")
    return 1.3 + max(0.42, 0.2 * _lines(rows)) * len(rows) + 0.08 * longest * crowded


def _ship(axes: Axes, chart: ShipMap) -> float:
    deck, ship = chart.blueprint.deck, chart.blueprint.level.ship
    most, reds = max(chart.values.values(), default=1.0), mpl.colormaps["Reds"]
    axes.add_patch(Polygon(deck.hull, facecolor="#e4e1f2", edgecolor="#9a94c4"))
    for door in deck.doors:
        if door.passage:
            axes.plot(*zip(*door.passage, strict=True), color="#9a94c4", zorder=1)
    for area, room in deck.rooms.items():
        value = chart.values.get(area, 0.0)
        axes.add_patch(Polygon(room.walls, facecolor=reds(0.5 * value / most), edgecolor=_INK, linewidth=0.8, zorder=2))
        name = "\n".join(textwrap.wrap(_short(ship.name(area)), 10, break_long_words=False))
        label = f"{name}\n{value:.2f}" if len(deck.rooms) <= 80 else f"{value:.2f}"
        x, y = room.space.centre
        axes.text(x, y - (room.label.height / 2), label, ha="center", va="center", size=6.5, color=_INK)
    axes.autoscale()
    axes.margins(0.01)
    axes.invert_yaxis()
    axes.set_aspect("equal")
    axes.set_axis_off()
    return min(9.0, 9 * deck.bounds.height / deck.bounds.width)
