"""`odds stress` and `roll stress`: a pool of dice. A character's roll has the same options and output."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from game.tabletop.stress.odds import CheckOdds, chances
from game.tabletop.stress.panic import MAX_STRESS, PanicRoll
from game.tabletop.stress.rolls import MOST_HELPERS, Check, Outcome, PoolRoll, attempt
from game.tabletop.stress.skills import Difficulty
from userinput.errors import InputError
from znutar.modules.stress import sentences
from znutar.terminal import options
from znutar.terminal.output import emit
from znutar.text.wording import counted

MOST_DICE = 99
Dice = Annotated[int, Option("--dice", metavar="N", min=0, max=MOST_DICE, help="Base dice: attribute, skill and gear.")]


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


@dataclass
class Pool(Circumstances):
    stress: Annotated[int, Option("--stress", metavar="S", min=0, max=MAX_STRESS, help="The stress level.")] = 0
    push: Annotated[bool, Option("--push/--no-push", help="Push a failure, where that is allowed.")] = False
    second_push: Annotated[bool, Option("--second-push", help="With --push: a talent allows another.")] = False

    def check(self, dice: int) -> Check:
        if self.second_push and not self.push:
            raise InputError("--second-push: there is no second push without --push")
        return self.applied_to(Check(dice, self.stress, pushes=self.push + self.second_push))


def _failed(roll: PoolRoll) -> bool:
    return not roll.sixes


def _rates(found: CheckOdds) -> str:
    return f"Success: {found.success:.2%}\nPanic roll: {found.panic:.2%}\nSuccess after panic: {found.net:.2%}"


@options.sharing(Pool)
def odds(pool: Pool, dice: Dice, as_json: options.Json = False) -> None:
    """The exact chances of a six, of a panic roll, and of a success that panic does not cancel."""
    found = chances(pool.check(dice))
    emit(as_json, found._asdict(), _rates(found))


@options.sharing(Pool)
def roll(
    pool: Pool, dice: Dice, times: options.Times = None, seed: options.Seed = None, as_json: options.Json = False
) -> None:
    """Roll a pool, and look for sixes."""
    check, cup = pool.check(dice), options.dice(seed)
    if not times:
        throws, outcome = attempt(check, cup, _failed)
        lines = [*(throw_line(*throw) for throw in enumerate(throws)), *ending_lines("He", outcome)]
        emit(as_json, roll_json(throws, outcome), "\n".join(lines))
        return
    successes = panics = nets = 0
    for _ in range(times):
        _, outcome = attempt(check, cup, _failed)
        successes += outcome.roll.sixes > 0
        panics += outcome.roll.panic_due
        nets += outcome.success
    seen = CheckOdds(successes / times, panics / times, nets / times)
    emit(as_json, {"times": times, **seen._asdict()}, f"In {times:,} rolls:\n{_rates(seen)}")
