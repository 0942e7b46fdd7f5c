"""The one roll that everything uses."""

from typing import TypeAlias

from msgspec import Struct

from game.chance import Dice

Faces: TypeAlias = tuple[int, ...]

EASIEST, HARDEST = 1, 10
ROLL_UP = 5
TOP_SCORE = 6 + ROLL_UP


def throw(dice: Dice, count: int) -> Faces:
    """Each six is thrown again and added to five, once only, so a face runs from 1 to 11."""
    return tuple([ROLL_UP + dice.die() if face == 6 else face for face in dice.roll(count)])


def most_rerolls(ability: int) -> int:
    """One die for each point of ability. With none, there is still the million-to-one chance."""
    return max(1, ability)


def beats(score: int, difficulty: int) -> bool:
    """A tie fails, and a one fails against anything."""
    return score > difficulty and score > 1


class BestDieRoll(Struct, frozen=True, omit_defaults=True):
    faces: Faces = ()
    rerolls: tuple[Faces, ...] = ()
    """Each group of dice that plot points have bought since."""

    @classmethod
    def of(cls, dice: Dice, ability: int) -> "BestDieRoll":
        return cls(throw(dice, ability))

    @property
    def score(self) -> int:
        """The best die of the last throw: a re-roll stands, even if it is worse."""
        return max(self.rerolls[-1] if self.rerolls else self.faces, default=0)

    @property
    def fumbled(self) -> bool:
        return {*self.faces, *(face for thrown in self.rerolls for face in thrown)} == {1}

    @property
    def spent(self) -> int:
        return sum(map(len, self.rerolls))

    def beats(self, difficulty: int) -> bool:
        return beats(self.score, difficulty)

    def affordable(self, points: int) -> int:
        """How many more dice someone who now has `points` may buy. The last point is his life."""
        return max(0, min(most_rerolls(len(self.faces)) - self.spent, points - 1))

    def again(self, dice: Dice, count: int = 1) -> "BestDieRoll":
        return BestDieRoll(self.faces, (*self.rerolls, throw(dice, count)))


def check(dice: Dice, ability: int, difficulty: int, rerolls: int = 0) -> BestDieRoll:
    """Roll, and buy up to `rerolls` dice, one at a time, for as long as it fails."""
    roll = BestDieRoll.of(dice, ability)
    while not roll.beats(difficulty) and roll.spent < min(rerolls, most_rerolls(ability)):
        roll = roll.again(dice)
    return roll
