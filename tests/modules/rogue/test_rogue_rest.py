"""Days of rest add up."""

from pathlib import Path

import pytest

SHEET = 'system = "rogue"\nname = "Rook"\narchetype = "warrior"\nspeciality = "fighting"\nhit_points = 8\n'


@pytest.fixture
def rest(znutar):
    Path("s.toml").write_text(f"{SHEET}wounds = 2\n[attributes]\nfighting = 1\n")
    return lambda days, care="rest": znutar("rest", "s.toml", "--days", days, "--care", care, "--json").json


@pytest.mark.parametrize(("care", "days"), [("rest", 7), ("sickbay", 3), ("hospital", 2)])
def test_single_days_heal_as_one_long_rest_does(rest, care, days):
    assert [rest(1, care)["wounds"] for _ in range(2 * days)] == [2] * (days - 1) + [1] * days + [0]


def test_a_day_of_each_care_counts_for_its_share(rest):
    assert rest(1, "hospital")["days_to_next_hit_point"] == 1
    assert rest(3)["wounds"] == 2
    after = rest(1)
    assert (after["wounds"], after["days_to_next_hit_point"]) == (1, 7)


def test_days_are_not_saved_up_for_later_wounds(rest, znutar):
    assert rest(20)["wounds"] == 0
    rest(6)
    znutar("award", "s.toml", "--hit", "knife")
    assert rest(6)["wounds"] == 2
