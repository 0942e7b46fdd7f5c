from math import comb

import numpy as np
import pytest

from znutar.lab.stats import Mean, Paired, Rate, wilson
from znutar.lab.target import crew_score


@pytest.mark.parametrize("rate", [0.02, 0.3, 0.5, 0.9])
def test_a_rates_interval_covers_the_truth_about_95_times_in_100(rate):
    covering = [hits for hits in range(201) if wilson(hits, 200).low <= rate <= wilson(hits, 200).high]
    assert 0.93 < sum(comb(200, hits) * rate**hits * (1 - rate) ** (200 - hits) for hits in covering) < 0.97


def test_a_means_interval_is_its_standard_error_either_way():
    mean = Mean()
    for value in [1, 3] * 50:
        mean.add(value)
    assert mean.estimate == pytest.approx((2, 2 - 0.197, 2 + 0.197), abs=1e-3)


@pytest.mark.parametrize("cells", [(0.5, 0.1, 0.2, 0.2), (0.88, 0.01, 0.05, 0.06), (0.25, 0.25, 0.25, 0.25)])
def test_the_paired_interval_covers_the_truth_about_95_times_in_100(cells):
    """The cells are the chances that both win, only the first, only the second, and neither."""
    covered = 0
    for both, lost, gained, _ in np.random.default_rng(1).multinomial(300, cells, size=2000).tolist():
        found = Paired(Rate(both + lost, 300), Rate(both + gained, 300), lost, gained).difference
        covered += found.low <= cells[2] - cells[1] <= found.high
    assert covered / 2000 == pytest.approx(0.95, abs=0.02)


def test_without_draws_the_crews_score_is_their_win_rate():
    assert crew_score(30, 70, 100) == pytest.approx(wilson(30, 100), abs=1e-6)


def test_draws_favour_neither_side():
    score = crew_score(30, 30, 100)
    assert (score.value, score.low + score.high) == pytest.approx((0.5, 1))
