"""The plot system in the application: its wording, its sheets and its commands."""

from game.tabletop.plot.sheet import Sheet, random_sheet
from znutar.modules.plot.commands import COMMANDS
from znutar.modules.plot.presenter import PlotPresenter
from znutar.modules.record import DiceSystem

MODULE = DiceSystem(presenter=PlotPresenter(), sheet=Sheet, random_sheet=random_sheet, commands=COMMANDS)
