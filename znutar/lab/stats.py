"""Estimates with their 95% intervals, gathered in constant memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

Z95 = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def percent(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def points(self) -> str:
        return f"{100 * self.value:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f})"

    def stacked(self) -> str:
        """A rate over its interval, so that a grid of them fits a terminal."""
        return f"{self.value:.0%}\n{100 * self.low:.0f}-{100 * self.high:.0f}"

    def plain(self) -> str:
        return f"{self.value:.1f} ({self.low:.1f} to {self.high:.1f})"

    def json(self, name: str = "value") -> dict[str, Any]:
        return {name: self.value, "interval": [self.low, self.high]}


def wilson(hits: float, trials: float) -> Estimate:
    """A rate. Wilson's interval stays honest near 0 and 1, and with few trials."""
    if not trials:
        return Estimate(0.0, 0.0, 1.0)
    rate, pull = hits / trials, Z95**2 / trials
    centre = (rate + pull / 2) / (1 + pull)
    spread = Z95 * sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(rate, 0.0 if hits == 0 else centre - spread, 1.0 if hits == trials else centre + spread)


@dataclass
class Rate:
    hits: int = 0
    trials: int = 0

    def add(self, hit: bool) -> None:
        self.hits += hit
        self.trials += 1

    @property
    def estimate(self) -> Estimate:
        return wilson(self.hits, self.trials)

    def json(self) -> dict[str, Any]:
        return {"games": self.trials, **self.estimate.json("rate")}


@dataclass
class Mean:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    @property
    def estimate(self) -> Estimate:
        """By the normal approximation, so the interval is too narrow under about 30 games."""
        mean = self.total / max(self.count, 1)
        variance = max(self.squares - self.total * mean, 0.0) / max(self.count - 1, 1)
        spread = Z95 * sqrt(variance / max(self.count, 1))
        return Estimate(mean, mean - spread, mean + spread)


@dataclass
class GroupedRate:
    """A rate over games that come in equal groups, such as those on one seed, whose outcomes may go together."""

    games: Rate = field(default_factory=Rate)
    shares: Mean = field(default_factory=Mean)

    def add(self, hits: Sequence[bool]) -> None:
        for hit in hits:
            self.games.add(hit)
        self.shares.add(sum(hits) / len(hits))

    @property
    def estimate(self) -> Estimate:
        """Wilson's interval, for the number of independent games that these are worth."""
        rate, groups = self.games.estimate.value, self.shares.count
        most, worth = rate * (1 - rate), float(groups)
        if most:
            # One more group of the widest spread is assumed, so that a few that happen to agree prove little.
            scatter = self.shares.squares - groups * rate**2 + most
            worth = min(max(groups**2 * most / scatter, groups), self.games.trials)
        return wilson(rate * worth, worth)._replace(value=rate)


@dataclass
class Paired:
    """Two rates over the same seeds. Only the games whose outcomes differ tell them apart."""

    first: Rate = field(default_factory=Rate)
    second: Rate = field(default_factory=Rate)
    lost: int = 0
    gained: int = 0

    def add(self, first: bool, second: bool) -> None:
        self.first.add(first)
        self.second.add(second)
        self.lost += first and not second
        self.gained += second and not first

    @property
    def difference(self) -> Estimate:
        """The second less the first, by Agresti and Min's interval: half a game is added to each of the four cells."""
        pairs, lost, gained = self.first.trials + 2, self.lost + 0.5, self.gained + 0.5
        centre = (gained - lost) / pairs
        spread = Z95 * sqrt(gained + lost - (gained - lost) ** 2 / pairs) / pairs
        value = (self.gained - self.lost) / max(self.first.trials, 1)
        return Estimate(value, max(min(centre - spread, value), -1.0), min(max(centre + spread, value), 1.0))

    @property
    def midpoint(self) -> Estimate:
        """Halfway between the two, with the same adjustment."""
        both, split = self.first.hits - self.lost + 0.5, self.lost + self.gained + 1
        return Mean(self.first.trials + 2, both + split / 2, both + split / 4).estimate
