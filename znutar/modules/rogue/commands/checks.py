"""Odds and rolls without a sheet."""

from typing import Annotated

from typer import Option

from game.tabletop.rogue import rolls
from game.tabletop.rogue.rolls import Form
from znutar.modules.rogue.commands.terms import Terms, rolls_json, rolls_text
from znutar.terminal import options
from znutar.terminal.output import emit

Luck = Annotated[int, Option("--luck", metavar="N", min=0, max=99, help="Re-roll a failure up to N times.")]


@options.sharing(Terms)
def odds(terms: Terms, luck: Luck = 0) -> None:
    """The exact chance of a target test or a competitive test."""
    trial = terms.trial()
    chances = {"success": rolls.chance(trial, luck)}
    if trial.form is Form.CONTEST:
        chances["tie"] = rolls.chance_of_tie(trial, luck)
        chances["loss"] = max(0.0, 1 - sum(chances.values()))
    emit(terms.as_json, chances, "\n".join(f"{name.title()}: {chance:.2%}" for name, chance in chances.items()))


@options.sharing(Terms)
def roll(terms: Terms, luck: Luck = 0, times: options.Times = None, seed: options.Seed = None) -> None:
    """Roll a target test or a competitive test."""
    trial, dice = terms.trial(), options.dice(seed)
    if times:
        rate = sum(rolls.roll_with_luck(dice, trial, luck)[-1].success for _ in range(times)) / times
        emit(terms.as_json, {"times": times, "success": rate}, f"Success: {rate:.2%} of {times:,} rolls")
        return
    thrown = rolls.roll_with_luck(dice, trial, luck)
    emit(terms.as_json, rolls_json(thrown), rolls_text(thrown))
