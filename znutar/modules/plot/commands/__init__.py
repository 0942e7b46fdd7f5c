"""The plot system's commands for a real table."""

from znutar.modules.plot.commands.checks import odds, reaction, roll
from znutar.modules.plot.commands.duels import duel
from znutar.modules.plot.commands.sheets import award, rest, roll_sheet
from znutar.modules.record import Commands

COMMANDS: Commands = {command.__name__: command for command in (award, duel, odds, reaction, rest, roll, roll_sheet)}
