"""Exact chances for a skill roll, if every failure is pushed while that is allowed.

Stopping depends on all the dice together, but each die is independent of the rest. So each chance below is that of
"too few sixes yet" under some condition on every single die, and the outcomes are differences between those.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import NamedTuple, TypeAlias

from game.arithmetic import power
from game.tabletop.stress.panic import PanicRoll
from game.tabletop.stress.rolls import Check

Die: TypeAlias = tuple[float, float]
"""The chances that a die meets a condition without a six, and with one."""
_NO_SIX, _NEITHER = 5 / 6, 4 / 6


class CheckOdds(NamedTuple):
    success: float
    """A six at the end, before any panic roll."""
    panic: float
    """A panic roll is due."""
    net: float
    """A success that panic does not cancel."""


def _sixes(dice: Iterable[Die]) -> list[float]:
    """The chance of each number of sixes."""
    counts = [1.0]
    for miss, six in dice:
        counts = [same * miss + fewer * six for same, fewer in zip([*counts, 0.0], [0.0, *counts], strict=True)]
    return counts


def _base_die(throws: int) -> Die:
    return power(_NO_SIX, throws), 1 - power(_NO_SIX, throws)


def _six_before_a_one(throws: int) -> float:
    return (1 - power(_NEITHER, throws)) / 2


def _short(check: Check, need: int, dice: Iterable[Die]) -> float:
    """The chance that `dice` meet their conditions, with under `need` sixes left by the adversary."""
    at_most = list(accumulate(_sixes(dice)))
    theirs = _sixes([_base_die(1)] * check.against)
    return fsum(chance * at_most[min(sixes + need, len(at_most)) - 1] for sixes, chance in enumerate(theirs))


def _throws(check: Check, need: int) -> Iterator[CheckOdds]:
    """For the first throw and then each push, the chances that the roll ends there in each way."""
    base, stress = check.pool
    reached = 1.0
    for pushes in range(check.pushes + 1 if base + stress else 0):
        ages = [*[pushes] * stress, *range(pushes)]  # How often each stress die has been thrown before.
        before, after = [_base_die(pushes)] * base, [_base_die(pushes + 1)] * base
        calm = _short(check, need, before + [(power(_NEITHER, age) * _NO_SIX, _six_before_a_one(age)) for age in ages])
        failed = _short(
            check, need, after + [(power(_NEITHER, age) * _NO_SIX, _six_before_a_one(age + 1)) for age in ages]
        )
        onward = _short(check, need, after + [(power(_NEITHER, age + 1), _six_before_a_one(age + 1)) for age in ages])
        success, calm_success = reached - failed, calm - onward
        cancels = sum(PanicRoll(face, check.stress + pushes).cancels for face in range(1, 7)) / 6
        yield CheckOdds(success, (reached - calm) * bool(ages), success - cancels * (success - calm_success))
        reached = onward


@lru_cache(maxsize=4096)
def chances(check: Check, need: int = 1) -> CheckOdds:
    """`need` is the number of sixes that counts as a success."""
    throws = list(_throws(check, need))
    return CheckOdds(*(min(max(fsum(throw[part] for throw in throws), 0.0), 1.0) for part in range(3)))
