"""Estimates with their 95% intervals, gathered in constant memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

Z95 = NormalDist().inv_cdf(0.975)
_HALVINGS = 30


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def percent(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"

    def points(self) -> str:
        return f"{100 * self.value:+.1f} ({100 * self.low:+.1f} to {100 * self.high:+.1f})"

    def stacked(self, decimals: int = 0) -> str:
        """A rate over its interval, so that a grid of them fits a terminal."""
        return f"{self.value:.{decimals}%}\n{100 * self.low:.{decimals}f}-{100 * self.high:.{decimals}f}"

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


def tango(gained: float, lost: float, trials: float) -> Estimate:
    """How much more often one thing happens than another that excludes it, by Tango's score interval.

    Simpler intervals are far too narrow while neither has happened, which is just when a run would stop on them.
    """
    if not trials:
        return Estimate(0.0, -1.0, 1.0)

    def fits(gap: float) -> bool:
        slope = (2 * trials - gained + lost) * gap - gained - lost
        likeliest_loss = (sqrt(max(slope**2 + 8 * trials * lost * gap * (1 - gap), 0.0)) - slope) / (4 * trials)
        return (gained - lost - trials * gap) ** 2 <= Z95**2 * trials * (2 * likeliest_loss + gap * (1 - gap))

    def edge(inside: float, outside: float) -> float:
        for _ in range(_HALVINGS):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(middle) else (inside, middle)
        return inside

    value = (gained - lost) / trials
    return Estimate(value, edge(value, -1.0), edge(value, 1.0))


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


class Count(Mean):
    """The mean of values that are never below 0."""

    @property
    def estimate(self) -> Estimate:
        found = super().estimate
        return found._replace(low=max(found.low, 0.0))


class Share(Mean):
    """The mean of values from 0 to 1."""

    @property
    def estimate(self) -> Estimate:
        """Wilson's interval. It is on the wide side, since no values vary more than those that are all 0 or 1."""
        return wilson(self.total, self.count)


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
        """The second less the first."""
        return self.foretold(1)

    def foretold(self, times: float) -> Estimate:
        """The difference, after so many times the games at the same rates."""
        return tango(times * self.gained, times * self.lost, times * self.first.trials)


def with_intervals(figures: Mapping[str, Any]) -> dict[str, Any]:
    """Estimates, or tables of them, as plain numbers in JSON. `intervals` has the same shape."""

    def part(figure: Any, pick: Callable[[Estimate], Any]) -> Any:
        if isinstance(figure, Mapping):
            return {key: part(inner, pick) for key, inner in figure.items()}
        return figure and pick(figure)

    return {**part(figures, lambda one: one.value), "intervals": part(figures, lambda one: [one.low, one.high])}
