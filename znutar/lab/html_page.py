"""A study's summary as one self-contained HTML page, with its charts as SVG."""

import io
import textwrap
import warnings
from base64 import b64encode
from collections.abc import Sequence
from html import escape

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator, PercentFormatter

from znutar.lab.summary import Chart, Grid, Histogram, Intervals, ShipMap, Summary, Table

_INK, _BLUE = "#1d1733", "#2f6fb5"
_LETTERS_ACROSS = 90
_STYLE = {
    "text.parse_math": False,  # Names from users stay text.
    "svg.hashsalt": "znutar",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 10,
}
_CSS = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d1733; background: #fff; max-width: 60rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.2rem; font-size: 1.15rem }
.findings { background: #f1effa; border-left: 5px solid #5fae2e; padding: .4rem 1.2rem }
img { width: 100% }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .5rem 0 1.5rem }
th, td { padding: .2rem .8rem; text-align: right; white-space: pre; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left }
summary { cursor: pointer; font-weight: 600; padding: .3rem 0 }
"""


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
        figure.set_figheight(height)
        data = io.BytesIO()
        figure.savefig(data, format="svg", metadata={"Date": None, "Creator": None})
    return data.getvalue()


def _short(name: str) -> str:
    return name if len(name) <= 48 else f"{name[:47]}…"


def _intervals(axes: Axes, chart: Intervals) -> float:
    estimates, places = list(chart.estimates.values()), range(len(chart.estimates))
    axes.hlines(places, [one.low for one in estimates], [one.high for one in estimates], _BLUE, linewidth=2)
    axes.plot([one.value for one in estimates], places, "o", color=_INK)
    if chart.mark is not None:
        axes.axvline(chart.mark, color="grey", linestyle="--", linewidth=1)
    axes.set_yticks(places, map(_short, chart.estimates))
    axes.set(xlabel=f"{chart.axis}, with its 95% interval", ylim=(len(places) - 0.5, -0.6))
    if chart.percent:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", alpha=0.3)
    return 0.9 + 0.26 * len(places)


def _histogram(axes: Axes, chart: Histogram) -> float:
    axes.bar(list(chart.counts), list(chart.counts.values()), color=_BLUE)
    axes.set(xlabel=chart.axis, ylabel="Games")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return 2.6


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
    longest = max((len(_short(column)) for column in columns), default=0)
    crowded = longest * len(columns) > _LETTERS_ACROSS
    if crowded:
        axes.tick_params(axis="x", labelrotation=90)
    axes.set_yticks(range(len(rows)), map(_short, rows))
    key = f"Blue is above {chart.centre:.0%} and red is below. The small figures are 95% intervals."
    axes.set(ylabel=chart.axes[0], xlabel=f"{chart.axes[1]}\n{key}")
    return 1.1 + 0.42 * len(rows) + 0.08 * longest * crowded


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


def _figure(chart: Chart) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg(chart)).decode()}"
    return f'<h2>{escape(chart.title)}</h2>\n<img alt="{escape(chart.title)}" src="{source}">'


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _table(table: Table) -> str:
    rows = "\n".join([_row("th", table.columns), *(_row("td", row) for row in table.rows)])
    body = f'<div class="scroll"><table>{rows}</table></div>'
    return f"<details open><summary>{escape(table.title)}</summary>{body}</details>"


def page(summary: Summary, remarks: Sequence[str] = ()) -> str:
    findings = "".join(f"<p>{escape(line)}</p>" for line in (*summary.lines, *remarks))
    return "\n".join(
        [
            '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(summary.title)}: balance</title><style>{_CSS}</style></head><body>",
            f'<h1>{escape(summary.title)}</h1><div class="findings">{findings}</div>',
            *map(_figure, summary.charts),
            "<h2>The figures</h2>",
            *map(_table, summary.tables),
            "</body></html>\n",
        ]
    )
