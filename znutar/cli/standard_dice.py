"""The board game's own dice: a sum against a number."""

from typing import Annotated

from typer import Option

from game.chance import chance_to_reach
from znutar.modules.record import Commands
from znutar.terminal import options
from znutar.terminal.output import emit
from znutar.text import wording

Dice = Annotated[int, Option("--dice", metavar="N", min=0, max=99, help="How many dice.")]
Need = Annotated[int, Option("--need", metavar="T", min=0, max=10**6, help="The total to reach.")]


def odds(dice: Dice, need: Need, as_json: options.Json = False) -> None:
    """The exact chance that the sum reaches the need."""
    chance = chance_to_reach(dice, need)
    emit(as_json, {"success": chance}, f"Success: {chance:.2%}")


def roll(
    dice: Dice, need: Need, times: options.Times = None, seed: options.Seed = None, as_json: options.Json = False
) -> None:
    """Roll the dice against the need."""
    cup = options.dice(seed)
    if times:
        rate = sum(sum(cup.roll(dice)) >= need for _ in range(times)) / times
        emit(as_json, {"times": times, "success": rate}, f"Success: {rate:.2%} of {times:,} rolls")
        return
    faces = cup.roll(dice)
    success = sum(faces) >= need
    text = f"{wording.dice(faces) if faces else 'No dice'}, needing {need}: {'success' if success else 'failure'}."
    emit(as_json, {"dice": faces, "total": sum(faces), "success": success}, text)


COMMANDS: Commands = {"odds": odds, "roll": roll}
