"""Rule 2.1: how the crew are shared among the players."""

from dataclasses import replace

import pytest
from msgspec import structs

import levels
from game.chance import Dice
from game.rules.deal import deal_crew
from game.rules.worth import worths
from tools.measure_worth import judge, mean_scores, winning_scores

ZNUTAR = levels.load()
LEVEL = ZNUTAR.level


def hands(level, players, seed):
    owners = deal_crew(level, players, Dice.seeded(seed))
    assert list(owners) == [crew for crew in level.crew if crew in level.starting_crew()]
    return [frozenset(crew for crew in owners if owners[crew] == seat) for seat in range(1, players + 1)]


def gap(numbers):
    return max(numbers) - min(numbers)


def worth_gap(level, dealt):
    worth = worths(level)
    return gap([sum(worth[crew] for crew in hand) for hand in dealt]) / 100


def changed(**stats):
    return replace(LEVEL, crew={crew: structs.replace(one, **stats) for crew, one in LEVEL.crew.items()})


def crew_worth(*given):
    """A level of like crew members, numbered from 0, with these worths."""
    doc = structs.replace(LEVEL.crew["doc"], band=None)
    return replace(LEVEL, crew={str(place): structs.replace(doc, worth=worth) for place, worth in enumerate(given)})


@pytest.mark.parametrize("players", range(1, 8))
def test_hands_differ_by_at_most_one_member_with_the_mascot_counted(players):
    short = levels.load(settings=["crew.doc=false"]).level
    odd = [crew_worth(5), crew_worth(*[0] * 9), crew_worth(1000, *[1] * 10)]
    for level in [*(levels.load(name).level for name in levels.built_in_names()), short, *odd]:
        assert all(gap([len(hand) for hand in hands(level, players, seed)]) <= 1 for seed in range(5))


@pytest.mark.parametrize("players", range(2, 7))
def test_hands_are_nearly_equal_in_worth_and_deals_vary(players):
    deals = [hands(LEVEL, players, seed) for seed in range(40)]
    assert max(worth_gap(LEVEL, dealt) for dealt in deals) < 6
    assert len({frozenset(dealt) for dealt in deals}) >= 39
    assert len({hand for dealt in deals for hand in dealt if "robot" in hand}) >= 15


def test_seven_players_get_one_from_each_band():
    for seed in range(10):
        for hand in hands(LEVEL, 7, seed):
            assert sorted(LEVEL.crew[crew].band for crew in hand - {"mascot"}) == [1, 2, 3]


def test_seven_players_are_dealt_by_worth_if_there_are_no_bands():
    level = changed(band=None)
    assert max(worth_gap(level, hands(level, 7, seed)) for seed in range(5)) < 12


@pytest.mark.parametrize("players", [2, 5, 7])
def test_any_seat_may_get_any_crew_member_and_the_bigger_hand(players):
    deals = [hands(LEVEL, players, seed) for seed in range(60)]
    for seat in range(players):
        assert set().union(*(dealt[seat] for dealt in deals)) == set(LEVEL.crew)
        assert {len(dealt[seat]) for dealt in deals} == {len(hand) for hand in deals[0]}


def test_a_crew_that_cannot_be_evened_out_is_dealt_as_evenly_as_it_can_be():
    level = crew_worth(200, 40, 30, 20, 1)
    assert all({"0", "4"} in hands(level, 2, seed) for seed in range(10))


def test_the_biggest_crew_is_evened_out():
    level = crew_worth(*range(200))
    assert all(worth_gap(level, hands(level, players, 0)) <= 20 for players in range(2, 8))


def test_a_level_without_worths_has_them_estimated():
    worth = worths(changed(worth=None))
    assert (worth["robot"], worth["sarge"], worth["cook"], worth["doc"]) == (6690, 4305, 2985, 2235)


def test_estimates_are_scaled_to_the_worths_that_are_given():
    assert worths(crew_worth(2, 4, None)) == {"0": 200, "1": 400, "2": 300}
    assert worths(crew_worth(0, None)) == {"0": 0, "1": 2235}


@pytest.mark.parametrize("name", levels.built_in_names())
def test_a_built_in_level_gives_every_worth(name):
    level = levels.load(name).level
    assert all(level.crew[crew].worth for crew in level.starting_crew())


@pytest.mark.parametrize(
    ("written", "cause"),
    [("-1", "at least 0"), ("high", "must be a number"), ("true", "must be a number"), ("nan", "finite")],
)
def test_a_bad_worth_is_refused(written, cause):
    with pytest.raises(levels.InputError, match=f"crew.doc.worth: .*{cause}"):
        levels.load(settings=[f"crew.doc.worth={written}"])


def test_the_tool_measures_mean_scores_and_judges_deals():
    wins = [{"0": 10.0, "1": 4.0}, {"0": 5.0, "1": 5.0}]
    assert mean_scores(wins) == {"0": 7.5, "1": 4.5}
    found = judge(crew_worth(7.5, 4.5), wins, players=2, deals=4, seed=0)
    assert (found.by_crew, found.strongest_hand, found.different_deals) == ({"0": 1.5, "1": 0.5}, 1.5, 1)


def test_the_znutars_worths_even_out_real_games():
    found = judge(LEVEL, winning_scores(ZNUTAR, 120, seed=3), players=4, deals=60, seed=3)
    assert max(found.by_crew.values()) < 1.25
