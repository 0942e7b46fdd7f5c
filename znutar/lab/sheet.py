"""A study's findings as plain tables, which the terminal and the HTML report both show."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Sheet(NamedTuple):
    title: str
    lines: Sequence[str]
    """The findings, in sentences."""
    tables: Sequence[Table]
