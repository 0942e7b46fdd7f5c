"""`odds stress` and `roll stress`: a pool of dice, with no sheet."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from game.tabletop.stress.odds import CheckOdds, chances
from game.tabletop.stress.panic import MAX_STRESS
from game.tabletop.stress.rolls import Check, PoolRoll, attempt
from userinput.errors import InputError
from znutar.modules.stress.commands.circumstances import MOST_DICE, Circumstances, ending_lines, roll_json, throw_line
from znutar.terminal import options
from znutar.terminal.output import emit

Dice = Annotated[int, Option("--dice", metavar="N", min=0, max=MOST_DICE, help="Base dice: attribute, skill and gear.")]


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
