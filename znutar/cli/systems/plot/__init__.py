"""The `plot` system at the table."""

from znutar.cli.systems.plot.checks import odds, reaction, roll
from znutar.cli.systems.plot.duels import duel
from znutar.cli.systems.plot.sheets import award, rest, roll_sheet

__all__ = ["award", "duel", "odds", "reaction", "rest", "roll", "roll_sheet"]
