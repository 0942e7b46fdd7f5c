"""The rogue system in the application: its wording, its written orders, its sheets and its commands."""

from game.tabletop.rogue.sheet import Sheet, random_sheet
from znutar.modules.record import Commands, DiceSystem
from znutar.modules.rogue.commands.career import adventure, award, rest
from znutar.modules.rogue.commands.duels import duel
from znutar.modules.rogue.commands.rolling import odds, roll, roll_sheet
from znutar.modules.rogue.orders import VERBS
from znutar.modules.rogue.presenter import RoguePresenter

COMMANDS: Commands = {command.__name__: command for command in (adventure, award, duel, odds, rest, roll, roll_sheet)}
MODULE = DiceSystem(
    standing={"luck": "spend Luck to better a failed roll"},
    presenter=RoguePresenter(),
    verbs=VERBS,
    sheet=Sheet,
    random_sheet=random_sheet,
    commands=COMMANDS,
)
