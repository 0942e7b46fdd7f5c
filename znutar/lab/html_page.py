"""A study's summary as one self-contained HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from znutar.lab.charts import svg
from znutar.lab.summary import Chart, Summary, Table

_CSS = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d1733; background: #fff; max-width: 60rem; margin: 2rem auto;
       padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.2rem; font-size: 1.15rem }
.findings { background: #f1effa; border-left: 5px solid #5fae2e; padding: .4rem 1.2rem }
dl { display: flex; flex-wrap: wrap; gap: .5rem 2rem }
dt { color: #666; font-size: .85rem }
dd { margin: 0 }
pre { background: #f4f4f4; padding: .6rem 1rem; white-space: pre-wrap; user-select: all }
img { width: 100% }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .5rem 0 1.5rem }
th, td { padding: .2rem .8rem; text-align: right; white-space: pre; border-bottom: 1px solid #ddd }
th:first-child, td:first-child { text-align: left }
td:first-child { white-space: pre-wrap; min-width: 12rem }
summary { cursor: pointer; font-weight: 600; padding: .3rem 0 }
"""


def _figure(chart: Chart) -> str:
    source = f"data:image/svg+xml;base64,{b64encode(svg(chart)).decode()}"
    return f'<h2>{escape(chart.title)}</h2>\n<img alt="{escape(chart.title)}" src="{source}">'


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _table(table: Table) -> str:
    rows = "\n".join([_row("th", table.columns), *(_row("td", row) for row in table.rows)])
    body = f'<div class="scroll"><table>{rows}</table></div>'
    return f"<details open><summary>{escape(table.title)}</summary>{body}</details>"


def _setup(summary: Summary) -> str:
    facts = "".join(f"<div><dt>{key}</dt><dd>{escape(value)}</dd></div>" for key, value in summary.setup.items())
    return f"<h2>The set-up</h2><dl>{facts}</dl><p>This repeats the run:</p><pre>{escape(summary.command)}</pre>"


def page(summary: Summary, remarks: Sequence[str] = ()) -> str:
    findings = "".join(f"<p>{escape(line)}</p>" for line in (*summary.lines, *remarks))
    return "\n".join(
        [
            '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(summary.title)}: balance</title><style>{_CSS}</style></head><body>",
            f'<h1>{escape(summary.title)}</h1><div class="findings">{findings}</div>',
            _setup(summary),
            *map(_figure, summary.charts),
            "<h2>The figures</h2>",
            *map(_table, summary.tables),
            "</body></html>\n",
        ]
    )
