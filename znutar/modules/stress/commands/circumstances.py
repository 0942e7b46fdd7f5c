"""The options and the output that a bare pool and a character's roll have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from game.tabletop.stress.panic import PanicRoll
from game.tabletop.stress.rolls import MOST_HELPERS, Check, Outcome, PoolRoll
from game.tabletop.stress.skills import Difficulty
from userinput.errors import InputError
from znutar.modules.stress import sentences
from znutar.text.wording import counted

MOST_DICE = 99


@dataclass
class Circumstances:
    modifier: Annotated[
        int, Option("--modifier", metavar="N", min=-MOST_DICE, max=MOST_DICE, help="Dice gained, or lost if negative.")
    ] = 0
    difficulty: Annotated[
        Difficulty, Option("--difficulty", case_sensitive=False, help="From trivial, +3, to formidable, -3.")
    ] = Difficulty.AVERAGE
    helpers: Annotated[
        int, Option("--helpers", metavar="N", min=0, max=99, help=f"Each adds a die, up to {MOST_HELPERS}.")
    ] = 0
    against: Annotated[
        int, Option("--against", metavar="N", min=0, max=MOST_DICE, help="The adversary's dice, in an opposed roll.")
    ] = 0

    def applied_to(self, check: Check) -> Check:
        modifier = check.modifier + self.modifier + self.difficulty.modifier
        check = check._replace(modifier=modifier, helpers=check.helpers + self.helpers, against=self.against)
        if max(check.pool) > MOST_DICE:
            raise InputError(f"that makes {max(check.pool)} base dice, which is past the limit of {MOST_DICE}")
        return check


def throw_line(place: int, roll: PoolRoll) -> str:
    return f"{f'Pushed, to stress {roll.stress}' if place else 'Rolled'}: {sentences.throw(roll)}."


def ending_lines(name: str, outcome: Outcome) -> list[str]:
    lines = [sentences.panic(name, outcome.panic_roll)] if outcome.panic_roll else []
    if not outcome.success:
        return [*lines, "Failure: the panic cancels it." if outcome.roll.sixes else "Failure."]
    return [*lines, f"Success, with {counted(outcome.stunts, 'stunt')}." if outcome.stunts else "Success."]


def panic_json(roll: PanicRoll | None) -> dict[str, Any] | None:
    return {"die": roll.face, "total": roll.total, "result": roll.panic, "cancels": roll.cancels} if roll else None


def roll_json(throws: Sequence[PoolRoll], outcome: Outcome) -> dict[str, Any]:
    """`success`, `panic` and `net` mean what they do in `odds`."""
    return {
        "throws": [{"base": roll.base, "stress": roll.stress_dice} for roll in throws],
        "against": outcome.roll.against,
        "pushes": len(throws) - 1,
        "sixes": outcome.roll.sixes,
        "success": outcome.roll.sixes > 0,
        "panic": outcome.roll.panic_due,
        "net": outcome.success,
        "stunts": outcome.stunts,
        "panic_roll": panic_json(outcome.panic_roll),
        "stress": outcome.roll.stress,
    }
