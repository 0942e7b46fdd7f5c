"""The rogue system on the screen, in the log and in written orders."""

from znutar.records.systems.rogue import orders, sentences
from znutar.records.systems.rogue.panel import RoguePanel

__all__ = ["PANEL", "orders", "sentences"]

PANEL = RoguePanel()
