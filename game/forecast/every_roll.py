"""Dice that come up every way in turn, so that the rules' own code can give exact chances."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from game.chance import Dice, Stream, chance_to_reach

T = TypeVar("T")


class TooManyWaysError(Exception):
    pass


class _ScriptedDice(Dice):
    """Each draw is a fork. It takes the forks in `path`, and then the first of each new one."""

    def __init__(self, path: list[int], most: int) -> None:
        super().__init__(Stream(0))
        self.path, self.widths, self.chance, self._room = path, list[int](), 1.0, most

    def _fork(self, width: int) -> int:
        self._room //= width
        if not self._room:
            raise TooManyWaysError
        self.widths.append(width)
        self.path += [0] * (len(self.widths) - len(self.path))
        return self.path[len(self.widths) - 1]

    def below(self, bound: int) -> int:
        self.chance /= bound
        return self._fork(bound)

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self.die() for _ in range(dice))

    def roll_for(self, dice: int, need: int) -> tuple[int, ...]:
        odds = chance_to_reach(dice, need)
        succeeds = bool(self._fork(2) if 0 < odds < 1 else odds)
        self.chance *= odds if succeeds else 1 - odds
        return (6 if succeeds else 1,) * dice

    def pick(self, choices: Sequence[T]) -> T:
        kinds = list(Counter(choices).items())
        choice, count = kinds[self._fork(len(kinds))]
        self.chance *= count / len(choices)
        return choice


def every_way(play: Callable[[Dice], T], most: int) -> Iterator[tuple[T, float]]:
    """What `play` returns for each way that the dice can fall, with its chance. There may be `most` ways."""
    path: list[int] = []
    while True:
        dice = _ScriptedDice(path, most)
        yield play(dice), dice.chance
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
