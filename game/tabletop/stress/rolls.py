"""A skill roll, from gathering the dice to its outcome."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from game.chance import Dice
from game.tabletop.stress.panic import PanicRoll, roll_panic, stressed

MOST_HELPERS = 3


class Check(NamedTuple):
    """A roll that is about to be made. `pushes` is how many he is allowed, and `against` his adversary's dice."""

    base: int
    stress: int = 0
    modifier: int = 0
    helpers: int = 0
    pushes: int = 1
    against: int = 0

    @property
    def pool(self) -> tuple[int, int]:
        """His base dice and his stress dice. A penalty takes base dice first."""
        base = self.base + self.modifier + min(self.helpers, MOST_HELPERS)
        return max(base, 0), max(self.stress + min(base, 0), 0)


class PoolRoll(Struct, frozen=True):
    """The dice on the table. `stress` is his level, which a penalty can leave above the number of stress dice."""

    base: tuple[int, ...]
    stress_dice: tuple[int, ...]
    against: tuple[int, ...]
    stress: int
    pushes_left: int

    @property
    def sixes(self) -> int:
        """Those that his adversary's sixes leave him."""
        return max(self.base.count(6) + self.stress_dice.count(6) - self.against.count(6), 0)

    @property
    def panic_due(self) -> bool:
        return 1 in self.stress_dice

    @property
    def may_push(self) -> bool:
        return self.pushes_left > 0 and not self.panic_due and bool(self.base or self.stress_dice)

    @property
    def push_could_win(self) -> bool:
        """False if even a six on every die would be matched by his adversary."""
        return len(self.base) + len(self.stress_dice) + self.pushes_left > self.against.count(6)


class Outcome(Struct, frozen=True):
    roll: PoolRoll
    panic_roll: PanicRoll | None = None

    @property
    def cancelled(self) -> bool:
        return self.panic_roll is not None and self.panic_roll.cancels

    @property
    def success(self) -> bool:
        return self.roll.sixes > 0 and not self.cancelled

    @property
    def stunts(self) -> int:
        return self.roll.sixes - 1 if self.success else 0


def throw(check: Check, dice: Dice) -> PoolRoll:
    base, stress = check.pool
    return PoolRoll(dice.roll(base), dice.roll(stress), dice.roll(check.against), check.stress, check.pushes)


def push(roll: PoolRoll, dice: Dice) -> PoolRoll:
    """Keep the sixes and roll the rest again, with a new stress die. The adversary's dice stand."""

    def again(faces: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(face if face == 6 else dice.die() for face in faces)

    base, stress_dice = again(roll.base), (*again(roll.stress_dice), dice.die())
    return PoolRoll(base, stress_dice, roll.against, stressed(roll.stress, 1), roll.pushes_left - 1)


def settle(roll: PoolRoll, dice: Dice) -> Outcome:
    return Outcome(roll, roll_panic(roll.stress, dice) if roll.panic_due else None)


def attempt(check: Check, dice: Dice, wants_push: Callable[[PoolRoll], bool]) -> tuple[list[PoolRoll], Outcome]:
    """The whole roll, with the dice as they lay after each throw."""
    throws = [throw(check, dice)]
    while throws[-1].may_push and wants_push(throws[-1]):
        throws.append(push(throws[-1], dice))
    return throws, settle(throws[-1], dice)
