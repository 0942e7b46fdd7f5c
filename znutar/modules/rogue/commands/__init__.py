"""The rogue system's commands for a real table."""

from znutar.modules.record import Commands
from znutar.modules.rogue.commands.career import adventure, award, rest
from znutar.modules.rogue.commands.duels import duel
from znutar.modules.rogue.commands.rolling import odds, roll, roll_sheet

COMMANDS: Commands = {command.__name__: command for command in (adventure, award, duel, odds, rest, roll, roll_sheet)}
