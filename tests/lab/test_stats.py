from math import comb

import pytest

from znutar.lab.stats import Mean, wilson


@pytest.mark.parametrize("rate", [0.02, 0.3, 0.5, 0.9])
def test_a_rates_interval_covers_the_truth_about_95_times_in_100(rate):
    covering = [hits for hits in range(201) if wilson(hits, 200).low <= rate <= wilson(hits, 200).high]
    assert 0.93 < sum(comb(200, hits) * rate**hits * (1 - rate) ** (200 - hits) for hits in covering) < 0.97


def test_a_means_interval_is_its_standard_error_either_way():
    mean = Mean()
    for value in [1, 3] * 50:
        mean.add(value)
    assert mean.estimate == pytest.approx((2, 2 - 0.197, 2 + 0.197), abs=1e-3)
