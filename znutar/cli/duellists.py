"""The two sheets of a duel."""

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from game.tabletop.plot.sheet import Sheet as PlotSheet
from game.tabletop.rogue.sheet import Sheet as RogueSheet
from znutar.records.sheets import SheetFile

S = TypeVar("S", PlotSheet, RogueSheet)


def duellists(first: Path, second: Path, kind: type[S]) -> list[S]:
    """Namesakes are numbered, so that the log and `winner` tell them apart."""
    sheets = [SheetFile(path, kind).sheet for path in (first, second)]
    if sheets[0].name != sheets[1].name:
        return sheets
    return [replace(sheet, name=f"{sheet.name} ({place})") for place, sheet in enumerate(sheets, 1)]
