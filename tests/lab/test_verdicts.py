"""What `compare` and `tune` conclude, and when `--precision` stops, on made-up results."""

import random
from functools import cache

import pytest

from game.model.endings import Result
from znutar.lab.precision import Precision
from znutar.lab.stats import Estimate, tango, wilson
from znutar.lab.studies import tune
from znutar.lab.studies.compare import Comparison
from znutar.lab.study import SetupOptions
from znutar.lab.target import Target

WIN, LOSS, DRAW = Result.CREW, Result.MONSTERS, Result.DRAW
EVEN = Target(None, 0.05)


def compared(pairs, target=EVEN):
    setup = SetupOptions("skirmish").setup()
    comparison = Comparison(setup, setup, target)
    for (a, b), count in pairs.items():
        for _ in range(count):
            comparison.add(a, b)
    return comparison


@pytest.mark.parametrize(
    ("pairs", "outcome"),
    [
        ({}, "unknown"),
        ({(WIN, WIN): 3}, "unknown"),
        ({(WIN, WIN): 600, (LOSS, LOSS): 296, (WIN, LOSS): 48, (LOSS, WIN): 56}, "same"),
        ({(WIN, WIN): 9900, (LOSS, WIN): 100}, "same"),
        ({(WIN, WIN): 80, (WIN, LOSS): 20}, "differs"),
        ({(WIN, WIN): 80, (LOSS, DRAW): 20}, "differs"),
    ],
)
def test_compare_has_three_verdicts(pairs, outcome):
    assert compared(pairs).outcome() == outcome


@pytest.mark.parametrize("pairs", [{(WIN, WIN): 3}, {(WIN, WIN): 7, (WIN, LOSS): 1, (LOSS, WIN): 2}])
def test_the_games_that_compare_asks_for_settle_it_and_far_fewer_do_not(pairs):
    played = sum(pairs.values())
    times = -(-compared(pairs).more_games // played) + 1
    assert compared({pair: count * times for pair, count in pairs.items()}).outcome() != "unknown"
    assert compared({pair: count * (times * 3 // 4) for pair, count in pairs.items()}).outcome() == "unknown"


def test_even_is_both_sides_winning_equally_often_and_not_the_crew_winning_half():
    pairs = {(WIN, WIN): 300, (WIN, LOSS): 200, (LOSS, LOSS): 100, (DRAW, DRAW): 400}
    assert (compared(pairs).nearer, compared(pairs, Target(0.5, 0.05)).nearer) == ("b", "a")


@pytest.mark.parametrize(
    ("low", "high", "outcome"),
    [(0.46, 0.54, "confirmed"), (0.44, 0.5, "unknown"), (0.2, 0.8, "unknown"), (0.56, 0.6, "missed")],
)
def test_tune_confirms_only_a_whole_interval_within_the_tolerance(low, high, outcome):
    assert tune.outcome(Estimate((low + high) / 2, low, high), EVEN) == outcome


def coverage(estimate, gain, loss, half_width, runs=1000):
    dice, precision, estimate, covered = random.Random(1), Precision(half_width), cache(estimate), 0
    for _ in range(runs):
        gained = lost = 0
        for games in range(1, precision.most_games + 1):
            luck = dice.random()
            gained, lost = gained + (luck < gain), lost + (luck >= 1 - loss)
            if precision.stops(games, lambda counts=(gained, lost, games): [estimate(*counts)]):
                break
        found = estimate(gained, lost, games)
        assert precision.met_by([found])
        covered += found.low <= gain - loss <= found.high
    return covered / runs


@pytest.mark.parametrize("rate", [0.02, 0.06, 0.11, 0.3, 0.5, 0.9])
def test_a_rates_interval_still_covers_when_precision_stops_the_run(rate):
    assert coverage(lambda hits, _, games: wilson(hits, games), rate, 0, 0.05) > 0.92


@pytest.mark.parametrize(("gain", "loss"), [(0.055, 0), (0.08, 0), (0.02, 0.02), (0.1, 0.05)])
def test_a_differences_interval_still_covers_when_precision_stops_the_run(gain, loss):
    assert coverage(tango, gain, loss, 0.05) > 0.92
