"""The stress system's commands at the table."""

from znutar.cli.systems.stress.characters import award, rest, roll_sheet
from znutar.cli.systems.stress.pools import odds, roll

__all__ = ["award", "odds", "rest", "roll", "roll_sheet"]
