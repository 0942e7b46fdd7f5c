"""The stress system on the screen, in the log and in written orders."""

from znutar.records.systems.stress import orders, sentences
from znutar.records.systems.stress.panel import StressPanel

__all__ = ["PANEL", "orders", "sentences"]

PANEL = StressPanel()
