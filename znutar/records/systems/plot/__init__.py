"""The plot system on the screen and in the log."""

from znutar.records.systems.plot import sentences
from znutar.records.systems.plot.panel import PlotPanel

__all__ = ["PANEL", "sentences"]

PANEL = PlotPanel()
