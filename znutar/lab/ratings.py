"""Elo-like ratings for two sides' bots, by a Bradley-Terry fit in constant memory."""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from znutar.lab.stats import Z95, Estimate

ANCHOR = 1500
"""The average rating of each side's bots."""
_POINTS = 400 / log(10)  # For one unit of log odds.
_MOST_STEPS = 200
_Array: TypeAlias = NDArray[np.floating]


class Ratings(NamedTuple):
    crew: list[Estimate]
    monsters: list[Estimate]
    crew_advantage: Estimate
    """What the average crew bot has over the average GM. No game can tell a strong side from strong bots."""


class Scores:
    """What a fit needs of a league in which every pairing plays the same seeds. Bots are numbered, the crew's first."""

    def __init__(self, crews: int, gms: int) -> None:
        self.seeds = 0
        self._crews, self._gms = crews, gms
        # A row for each pairing: +1 for its crew and -1 for its GM.
        self._sides = np.hstack([np.repeat(np.eye(crews), gms, axis=0), -np.tile(np.eye(gms), (crews, 1))])
        # The drawn games with which a pairing starts: one in all for each bot of the larger side.
        self._prior = 1 / min(crews, gms)
        self._totals = np.zeros(crews + gms)
        self._products = np.zeros((crews + gms, crews + gms))

    def add(self, scores: Sequence[float]) -> None:
        """The crew's score on one seed, from 0 to 1, in each pairing: the first crew's against every GM, and so on."""
        by_bot = np.asarray(scores) @ self._sides
        self.seeds += 1
        self._totals += by_bot
        self._products += np.outer(by_bot, by_bot)

    def ratings(self) -> Ratings:
        """There must be at least one seed."""
        strengths = self._fit()
        covariance, reach = self._covariance(strengths), _student(self.seeds)

        def estimate(weights: _Array, origin: float) -> Estimate:
            value = origin + _POINTS * (weights @ strengths)
            spread = _POINTS * reach * sqrt(weights @ covariance @ weights)
            # The last digits of linear algebra differ from machine to machine.
            return Estimate(*(round(float(points), 1) + 0.0 for points in (value, value - spread, value + spread)))

        crew, gms = np.split(np.eye(self._crews + self._gms), [self._crews])
        return Ratings(
            [estimate(bot - crew.mean(axis=0), ANCHOR) for bot in crew],
            [estimate(bot - gms.mean(axis=0), ANCHOR) for bot in gms],
            estimate(crew.mean(axis=0) - gms.mean(axis=0), 0),
        )

    def _chances(self, strengths: _Array) -> _Array:
        odds_against: _Array = np.exp(-self._sides @ strengths)
        return 1 / (1 + odds_against)

    def _information(self, strengths: _Array) -> _Array:
        """That of one game in every pairing."""
        chances = self._chances(strengths)
        return (self._sides.T * chances * (1 - chances)) @ self._sides

    def _inverse_curvature(self, strengths: _Array) -> _Array:
        # Raising every strength alike changes no game. The added 1 pins that down, and affects no difference.
        return np.linalg.inv((self.seeds + self._prior) * self._information(strengths) + 1)

    def _fit(self) -> _Array:
        """The likeliest strengths, in log odds, by Newton's method with steps too short to overshoot."""
        strengths = np.zeros(len(self._totals))
        for _ in range(_MOST_STEPS):
            expected = (self.seeds + self._prior) * self._chances(strengths) - self._prior / 2
            step = self._inverse_curvature(strengths) @ (self._totals - expected @ self._sides)
            longest = np.abs(step).max()
            strengths += step / max(1.0, longest)
            if longest < 1e-7:
                break
        return strengths

    def _covariance(self, strengths: _Array) -> _Array:
        """The sandwich estimate, with a whole seed as the unit, since the games on one seed share their luck."""
        scatter = self._products - np.outer(self._totals, self._totals) / self.seeds
        # The mean uses up one seed's scatter, and the model's own stands in for it. The prior's games count as tossed
        # coins, so that a bot that always loses is not thought to be known exactly.
        scatter += self._information(strengths) + self._prior / 4 * self._sides.T @ self._sides
        inverse = self._inverse_curvature(strengths)
        return inverse @ scatter @ inverse


def _student(freedom: int) -> float:
    """Student's t for a 95% interval, by its series in 1 / `freedom`."""
    return Z95 + (Z95**3 + Z95) / (4 * freedom) + (5 * Z95**5 + 16 * Z95**3 + 3 * Z95) / (96 * freedom**2)
