"""Weighing one half-turn: what its decision was worth, what the dice did, and whether there was a better plan."""

from collections.abc import Iterator, Sequence
from math import fsum, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from game.decisions import Concede, Decision
from game.pieces import Side
from game.view import View
from znutar.review import trials
from znutar.review.curve import chance, views_of
from znutar.review.trials import Step
from znutar.session import RunningGame
from znutar.session.halves import is_aside
from znutar.storage.contents import HalfTurn

_SAMPLES, _FEWEST_SAMPLES = 150, 8
_SEARCH_SHARE = 0.3
"""Of the budget that `search` has in play, since a review searches every half of a game."""
_LEAST_GAIN = 0.02
"""A smaller one is as likely to be a flaw in the value function."""
_STANDARD_ERRORS = 2.5


class Half(NamedTuple):
    """Every chance is the crew's."""

    turn: int
    side: Side
    before: float
    planned: float
    best: float
    after: float
    better: tuple[Step, ...] = ()
    """The plan that is worth `best`. It is empty if none beat the one played, or if playing on beat conceding."""

    @property
    def decision(self) -> float:
        return self.planned - self.before

    @property
    def dice(self) -> float:
        return self.after - self.planned

    @property
    def missed(self) -> float:
        """What the best plan would have gained for the deciding side."""
        return abs(self.best - self.planned)


class Shares(NamedTuple):
    """What each added to the crew's chance. Together they lead from the first chance to the last."""

    dice: float
    crew: float
    monsters: float
    luck: float
    """The dice's share of all the movement, up or down."""

    @classmethod
    def of(cls, halves: Sequence[Half]) -> "Shares":
        rolled, decided = fsum(abs(half.dice) for half in halves), fsum(abs(half.decision) for half in halves)
        play = {side: fsum(half.decision for half in halves if half.side is side) for side in Side}
        luck = rolled / (rolled + decided) if rolled else 0.0
        return cls(fsum(half.dice for half in halves), play[Side.CREW], play[Side.MONSTERS], luck)


def review(game: RunningGame, think: float = 1.0) -> Iterator[Half]:
    """One for each entry of the history but the first, which is the bare set-up."""
    for view, half in zip(views_of(game), game.history[1:], strict=False):
        yield with_best(view, half, think, weighed(view, half, think))


def _samples(think: float) -> int:
    return max(_FEWEST_SAMPLES, round(_SAMPLES * sqrt(think)))


def weighed(view: View, half: HalfTurn, think: float) -> Half:
    """`half` was played from `view`. No other plan is looked for."""
    samples, plan = _samples(think), trials.plan_in(half.decisions)
    before, after = chance(view, samples), chance(View.of(half.position, view.level), samples)
    planned = after if trials.is_certain(view, plan) else fmean(trials.outcomes(view, plan, range(samples)))
    return Half(half.turn, half.side or Side.CREW, before, planned, planned, after)


def with_best(view: View, half: HalfTurn, think: float, found: Half) -> Half:
    """`found`, with the plan of `search` if that is clearly better than the one played."""
    plan, sign = trials.plan_in(half.decisions), 1 if found.side is Side.CREW else -1
    room = 1 - found.planned if found.side is Side.CREW else found.planned
    if any(isinstance(decision, Concede) for decision in plan):
        return found._replace(best=found.before) if sign * -found.decision >= _LEAST_GAIN else found
    played = [decision for decision in plan if not is_aside(decision)]
    if room < _LEAST_GAIN or not played:
        return found
    steps = tuple(trials.searched(view, found.side, len(played), think * _SEARCH_SHARE))
    rival = [*filter(is_aside, plan), *(step.decision for step in steps)]
    if not steps or rival == plan or not (gain := _clear_gain(view, plan, rival, sign, _samples(think))):
        return found
    return found._replace(best=min(1.0, max(0.0, found.planned + sign * gain)), better=steps)


def _clear_gain(view: View, plan: Sequence[Decision], rival: Sequence[Decision], sign: int, samples: int) -> float:
    """0 if it is within the noise. The search has seen none of these games, so its own luck does not flatter it."""
    gains: list[float] = []
    first = samples + samples // 4
    for batch in (range(samples, first), range(first, 2 * samples)):
        pairs = zip(trials.outcomes(view, plan, batch), trials.outcomes(view, rival, batch), strict=True)
        gains += [sign * (other - own) for own, other in pairs]
        if fmean(gains) <= 0:
            return 0.0
    gain = fmean(gains)
    return gain if gain >= max(_LEAST_GAIN, _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))) else 0.0
