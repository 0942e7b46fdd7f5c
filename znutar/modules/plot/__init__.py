"""The plot system in the application: its wording, its sheets and its commands."""

from game.tabletop.plot.sheet import Sheet, random_sheet
from znutar.modules.plot.commands.checks import odds, reaction, roll
from znutar.modules.plot.commands.duels import duel
from znutar.modules.plot.commands.sheets import award, rest, roll_sheet
from znutar.modules.plot.presenter import PlotPresenter
from znutar.modules.record import Commands, DiceSystem

COMMANDS: Commands = {command.__name__: command for command in (award, duel, odds, reaction, rest, roll, roll_sheet)}
MODULE = DiceSystem(
    standing={"reroll": "spend a plot point to roll a failed roll again"},
    presenter=PlotPresenter(),
    sheet=Sheet,
    random_sheet=random_sheet,
    commands=COMMANDS,
)
