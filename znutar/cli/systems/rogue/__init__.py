"""Rogue Space at the table."""

from znutar.cli.systems.rogue.career import adventure, award, rest
from znutar.cli.systems.rogue.character import roll_sheet
from znutar.cli.systems.rogue.duels import duel
from znutar.cli.systems.rogue.plain import odds, roll

__all__ = ["adventure", "award", "duel", "odds", "rest", "roll", "roll_sheet"]
