from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from icepool import d6

from game.chance import Dice, Stream, chance_to_reach


@pytest.mark.parametrize("dice", [0, 1, 2, 3, 5, 12, 99])
def test_the_chance_to_reach_a_total_agrees_with_icepool(dice):
    totals = dice @ d6
    for need in range(-1, 6 * dice + 3):
        assert chance_to_reach(dice, need) == pytest.approx(float(totals.probability(">=", need)), rel=1e-12, abs=0)


@pytest.mark.parametrize("dice", [201, 500])
def test_the_chance_for_a_great_many_dice_is_as_near_as_promised(dice):
    ways = np.ones(1)
    for _ in range(dice):
        ways = np.convolve(ways, np.ones(6) / 6)
    found = [chance_to_reach(dice, need) for need in range(dice, 6 * dice + 1)]
    assert found == pytest.approx(list(ways[::-1].cumsum()[::-1]), abs=0.0003)


def test_rolled_dice_fall_as_icepool_says():
    dice, totals = Dice.seeded(1), 3 @ d6
    rolled = Counter(sum(dice.roll(3)) for _ in range(20_000))
    assert sorted(rolled) == list(totals.outcomes())
    for total, count in rolled.items():
        assert count / 20_000 == pytest.approx(float(totals.probability(total)), abs=0.008)


def test_every_order_of_a_shuffle_is_as_likely():
    dice = Dice.seeded(2)
    orders = Counter(tuple(dice.shuffled("abc")) for _ in range(6_000))
    assert all(900 < orders[order] < 1_100 for order in permutations("abc"))


def test_the_stream_is_splitmix64_on_every_machine():
    assert Dice(Stream(0)).below(1 << 64) == 0xE220A8397B1DCDAF


def test_loaded_dice_come_first_and_leave_the_stream_where_it_was():
    assert Dice(Stream(7, (6, 1))).roll(12) == (6, 1, *Dice(Stream(7)).roll(10))
