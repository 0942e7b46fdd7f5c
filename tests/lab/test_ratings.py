"""The fit and its intervals, on made-up leagues whose true ratings are known."""

import numpy as np
import pytest

from znutar.lab.ratings import Scores
from znutar.lab.stats import GroupedRate

CREW, GMS, ADVANTAGE = np.array([1700, 1500, 1450, 1350]), np.array([1620, 1500, 1380]), 80
TRUTH = [*CREW, *GMS, ADVANTAGE]
CHANCES = (1 / (1 + 10 ** ((GMS - CREW[:, None] - ADVANTAGE) / 400))).ravel()


def made_up(dice, seeds, sharing):
    """`sharing` is how often a game is decided by its seed's luck, and not by its own."""
    shape = (seeds, len(CHANCES))
    return np.where(dice.random(shape) < sharing, dice.random((seeds, 1)), dice.random(shape)) < CHANCES


def fitted(rounds, crews=4, gms=3):
    scores = Scores(crews, gms)
    for played in rounds:
        scores.add(played)
    ratings = scores.ratings()
    return [*ratings.crew, *ratings.monsters, ratings.crew_advantage]


def test_known_ratings_are_recovered():
    found = fitted(made_up(np.random.default_rng(1), 5000, 0.5))
    assert [rating.value for rating in found] == pytest.approx(TRUTH, abs=12)


@pytest.mark.parametrize("sharing", [0, 0.6, 1])
@pytest.mark.parametrize(("seeds", "worst", "most"), [(5, 0.85, 1), (60, 0.9, 0.98)])
def test_the_intervals_cover_however_much_luck_a_seed_shares(seeds, worst, most, sharing):
    dice = np.random.default_rng(2)
    leagues = [fitted(made_up(dice, seeds, sharing)) for _ in range(200)]
    covered = np.array([[it.low <= true <= it.high for it, true in zip(one, TRUTH, strict=True)] for one in leagues])
    assert 0.93 <= covered.mean() <= most
    assert covered.mean(axis=0).min() >= worst


@pytest.mark.parametrize("sharing", [0, 0.6, 1])
@pytest.mark.parametrize("seeds", [5, 40])
def test_a_rate_over_shared_seeds_covers(seeds, sharing):
    dice, covered = np.random.default_rng(3), 0
    for _ in range(200):
        rate = GroupedRate()
        for played in made_up(dice, seeds, sharing).tolist():
            rate.add(played)
        covered += rate.estimate.low <= CHANCES.mean() <= rate.estimate.high
    assert covered / 200 >= 0.92


def test_a_draw_is_half_a_win():
    draws, halves = fitted([[1, 0.5], [0, 0.5]] * 20, 2, 1), fitted([[0.75]] * 999, 1, 1)
    assert [rating.value for rating in draws] == [1500, 1500, 1500, 0]
    assert halves[-1].value == pytest.approx(400 * np.log10(3), abs=0.5)


@pytest.mark.parametrize("seeds", [1, 10, 10_000])
def test_a_bot_that_never_wins_has_a_finite_and_uncertain_rating(seeds):
    winner, loser, *_ = fitted([[1, 0]] * seeds, 2, 1)
    assert loser.value == pytest.approx(1500 - 400 * np.log10(2 * seeds + 1), abs=0.1)
    assert winner.value + loser.value == pytest.approx(3000)
    assert loser.high - loser.low > 400
