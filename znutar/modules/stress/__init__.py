"""The stress system in the application: its wording, its written orders, its sheets and its commands."""

from game.tabletop.stress.sheet import Sheet, random_sheet
from znutar.modules.record import DiceSystem
from znutar.modules.stress.commands import COMMANDS
from znutar.modules.stress.orders import VERBS
from znutar.modules.stress.presenter import StressPresenter

MODULE = DiceSystem(presenter=StressPresenter(), verbs=VERBS, sheet=Sheet, random_sheet=random_sheet, commands=COMMANDS)
