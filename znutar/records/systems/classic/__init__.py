"""The boxed game's rules in the log, in reports and in written orders."""

from znutar.records.systems.classic import orders, sentences
from znutar.records.systems.classic.panel import ClassicPanel

__all__ = ["PANEL", "orders", "sentences"]

PANEL = ClassicPanel()
