"""The rogue system in the application: its wording, its written orders, its sheets and its commands."""

from game.tabletop.rogue.sheet import Sheet, random_sheet
from znutar.modules.record import DiceSystem
from znutar.modules.rogue.commands import COMMANDS
from znutar.modules.rogue.orders import VERBS
from znutar.modules.rogue.presenter import RoguePresenter

MODULE = DiceSystem(presenter=RoguePresenter(), verbs=VERBS, sheet=Sheet, random_sheet=random_sheet, commands=COMMANDS)
