"""Target tests and competitive tests, with their exact odds."""

from enum import StrEnum
from functools import cache
from math import fsum

from msgspec import Struct

from game.arithmetic import power
from game.chance import Dice, chance_to_reach

DIFFICULTIES = {"easy": 5, "average": 7, "hard": 9, "heroic": 12, "legendary": 14}
TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
"""The chance of each total."""


class Form(StrEnum):
    TARGET = "target"
    CONTEST = "contest"
    DEFENCE = "defence"
    """A contest as the defender sees it: nothing happens on a tie, so a tie is good enough."""


class Trial(Struct, frozen=True):
    """A test that is yet to be rolled. `against` is the target number, or else the opponent's bonus."""

    bonus: int
    against: int
    form: Form = Form.TARGET

    def need(self, their_dice: int) -> int:
        """The total that succeeds, once the opponent's dice are down."""
        return self.against + their_dice + (self.form is Form.CONTEST)


class TrialRoll(Struct, frozen=True):
    trial: Trial
    faces: tuple[int, ...]
    their_faces: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + self.trial.bonus

    @property
    def their_total(self) -> int:
        return sum(self.their_faces) + self.trial.against

    @property
    def need(self) -> int:
        return self.trial.need(sum(self.their_faces))

    @property
    def success(self) -> bool:
        return self.total >= self.need

    @property
    def tied(self) -> bool:
        return bool(self.their_faces) and self.total == self.their_total

    @property
    def second_chance(self) -> float:
        """The chance that a re-roll succeeds."""
        return chance_to_reach(2, self.need - self.trial.bonus)

    @property
    def luck_could_help(self) -> bool:
        return not self.success and self.second_chance > 0


def roll(dice: Dice, trial: Trial) -> TrialRoll:
    return TrialRoll(trial, dice.roll(2), () if trial.form is Form.TARGET else dice.roll(2))


def reroll(dice: Dice, failed: TrialRoll) -> TrialRoll:
    """Luck is his own, so the opponent's dice stand."""
    return TrialRoll(failed.trial, dice.roll(2), failed.their_faces)


def roll_with_luck(dice: Dice, trial: Trial, luck: int) -> list[TrialRoll]:
    """The first roll and each re-roll, for one who spends up to `luck` whenever it could help."""
    rolls = [roll(dice, trial)]
    while len(rolls) <= luck and rolls[-1].luck_could_help:
        rolls.append(reroll(dice, rolls[-1]))
    return rolls


@cache
def chance(trial: Trial, luck: int = 0) -> float:
    """The chance of success, with up to `luck` re-rolls."""
    theirs = {0: 1.0} if trial.form is Form.TARGET else TWO_DICE
    failure = fsum(
        share * power(1 - chance_to_reach(2, trial.need(total) - trial.bonus), luck + 1)
        for total, share in theirs.items()
    )
    return max(0.0, 1 - failure)


def chance_of_tie(trial: Trial, luck: int = 0) -> float:
    """The chance that a contest ends level, for one who re-rolls as `roll_with_luck` does."""
    if trial.form is Form.TARGET:
        return 0.0
    found = 0.0
    for total, share in TWO_DICE.items():
        miss = 1 - chance_to_reach(2, trial.need(total) - trial.bonus)
        level = TWO_DICE.get(total + trial.against - trial.bonus, 0.0)
        rerolls = [luck] if trial.form is Form.CONTEST else range(luck + 1)
        found += share * level * fsum(power(miss, count) for count in rerolls)
    return found
