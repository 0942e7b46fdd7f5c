"""The stress system in the application: its wording, its written orders, its sheets and its commands."""

from game.tabletop.stress.sheet import Sheet, random_sheet
from znutar.modules.record import Commands, DiceSystem
from znutar.modules.stress.commands.characters import award, rest, roll_sheet
from znutar.modules.stress.commands.pools import odds, roll
from znutar.modules.stress.orders import VERBS
from znutar.modules.stress.presenter import StressPresenter

COMMANDS: Commands = {command.__name__: command for command in (award, odds, rest, roll, roll_sheet)}
MODULE = DiceSystem(
    standing={"push": "roll a failed roll again, for more stress"},
    presenter=StressPresenter(),
    verbs=VERBS,
    sheet=Sheet,
    random_sheet=random_sheet,
    commands=COMMANDS,
)
