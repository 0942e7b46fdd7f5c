"""The stress system's commands for a real table."""

from znutar.modules.record import Commands
from znutar.modules.stress.commands.characters import award, rest, roll_sheet
from znutar.modules.stress.commands.pools import odds, roll

COMMANDS: Commands = {command.__name__: command for command in (award, odds, rest, roll, roll_sheet)}
