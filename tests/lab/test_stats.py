from math import comb

import numpy as np
import pytest

from znutar.lab.stats import Mean, Paired, Rate, wilson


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
def test_the_paired_intervals_cover_the_truth_about_95_times_in_100(cells):
    """The cells are the chances that both win, only the first, only the second, and neither."""
    differences = midpoints = 0
    for both, lost, gained, _ in np.random.default_rng(1).multinomial(300, cells, size=3000):
        paired = Paired(Rate(both + lost, 300), Rate(both + gained, 300), lost, gained)
        differences += paired.difference.low <= cells[2] - cells[1] <= paired.difference.high
        midpoints += paired.midpoint.low <= cells[0] + (cells[1] + cells[2]) / 2 <= paired.midpoint.high
    assert (differences / 3000, midpoints / 3000) == pytest.approx((0.95, 0.95), abs=0.02)
