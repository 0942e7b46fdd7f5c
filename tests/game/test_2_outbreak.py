from collections import Counter
from itertools import combinations
from random import Random

import networkx as nx
import pytest

from game import drafts
from game.decisions import Outbreak
from game.model.level import Placement
from game.pieces import ADULT, EGG
from game.rules.outbreak import left_to_place, placement_options
from levels import Blueprint
from tests.support.scripted import Game, blueprint

ZNUTAR = blueprint()
STARTS = {area for member in ZNUTAR.level.crew.values() for area in member.start}


def small(links, origins, seed=0, **mix):
    """A ship of one-letter areas, on which the only crew member starts in `z`."""
    table = {
        "name": "Small",
        "areas": {area: {} for area in sorted(set(links) - {" "})},
        "map": {"hatches": [list(link) for link in links.split()]},
        "crew": {"ann": {"move": 1, "dice": 1, "con": 9, "start": ["z"]}},
        "outbreak": {"mixes": [mix], "origins": origins},
    }
    standard = {key: ZNUTAR.table[key] for key in ("format", "rules", "monsters", "effects")}
    return Game(Blueprint.of(standard | table), seed)


def eggs(areas):
    return Outbreak(tuple(Placement(EGG, area) for area in areas))


def areas_of(game):
    return [monster.area for monster in game.view.monsters.values()]


def connected(ship, areas):
    return nx.is_connected(nx.Graph(ship.neighbours).subgraph(areas))


def test_every_mix_and_origin_is_drawn_and_completes_to_a_legal_group():
    mixes, origins = set(), set()
    for seed in range(60):
        game = Game(ZNUTAR, seed)
        drawn = game.view.infestation
        areas = areas_of(game.play(Outbreak()))
        assert Counter(game.stages.values()) == drawn.mix
        assert list(game.stages) == list(range(1, len(set(areas)) + 1))
        assert connected(game.view.level.ship, areas)
        assert STARTS.isdisjoint(areas)
        assert set(drawn.origins) & set(areas)
        mixes.add(tuple(drawn.mix.items()))
        origins.add(drawn.origins)
    named = ("cargo", "lab", "scout", "cockboat", "saucer")
    assert len(mixes) == 6
    assert origins == {named, *((origin,) for origin in named)}


def test_monsters_are_numbered_as_they_are_placed_and_the_rest_follow_biggest_first():
    game = small("za ab bc cd", ["a"], egg=2, adult=1)
    assert left_to_place(game.view, eggs("c")) == [ADULT, EGG]
    game.play(eggs("c"))
    assert (game.stages, areas_of(game)) == ({1: "egg", 2: "adult", 3: "egg"}, ["c", "a", "b"])


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (eggs("z"), "crew may start in Z"),
        (eggs("q"), "there is no area"),
        (eggs("aa"), "one to an area"),
        (eggs("d"), "one connected group with A"),
        (eggs("bcd"), "one connected group with A"),
        (eggs("abcd"), "only 3 eggs"),
        (Outbreak((Placement(ADULT, "a"),)), "only 0 adults"),
        (Outbreak((Placement(EGG, "a", stunned=True),)), "start awake"),
    ],
)
def test_a_placement_that_breaks_the_rule_is_refused(draft, reason):
    assert reason in small("za ab bc cd", ["a"], egg=3).refusal(draft)


def test_a_group_cannot_be_joined_through_a_start_area():
    game = small("az zb ac cd de eb", ["a"], egg=3)
    assert placement_options(game.view, Outbreak()) == ["a", "c", "d"]


def test_the_options_are_exactly_the_areas_that_some_legal_group_includes():
    game = small("za ab bc de ef gh hi ad dg cf fi be zi", ["a"], egg=5)
    ship, free = game.view.level.ship, "abcdefghi"
    groups = [set(group) for group in combinations(free, 5) if "a" in group and connected(ship, group)]
    for placed in (placed for count in range(4) for placed in combinations(free, count)):
        fitting = [group for group in groups if group.issuperset(placed)]
        assert (drafts.faults(game.view, eggs(placed)) == []) == bool(fitting)
        assert set(placement_options(game.view, eggs(placed))) == set().union(*fitting) - set(placed)


def test_a_full_draft_has_no_more_options():
    assert placement_options(small("za ab bc", ["a"], egg=2).view, eggs("ab")) == []


def test_the_origin_any_lets_the_gm_pick_among_the_others():
    games = [small("za ab bc cd de", ["a", "e", "any"], seed, egg=1) for seed in range(20)]
    options = {tuple(placement_options(game.view, Outbreak())) for game in games}
    assert options == {("a",), ("e",), ("a", "e")}


def test_on_a_map_too_small_the_rest_share_the_groups_areas():
    game = small("za ab zc", ["a"], egg=5).play(Outbreak())
    assert Counter(areas_of(game)) == {"a": 3, "b": 2}


def test_on_a_map_too_small_every_area_of_the_group_is_still_used():
    game = small("za ab", ["a"], egg=3)
    assert placement_options(game.view, eggs("a")) == ["a", "b"]
    assert placement_options(game.view, eggs("aa")) == ["b"]
    game.refusal(eggs("aaa"))
    assert areas_of(game.play(eggs("bb"))) == ["b", "b", "a"]


def test_a_mix_is_capped_at_the_supply():
    game = Game(blueprint(["monsters.adult.supply=1", "monsters.egg.supply=0"])).play(Outbreak())
    assert (game.view.census()[ADULT], game.view.census()[EGG]) == (1, 0)


def test_an_origin_where_crew_may_start_is_skipped():
    source = blueprint(['outbreak.origins=["galley", "lab", "any"]'])
    assert {Game(source, seed).view.infestation.origins for seed in range(20)} == {("lab",)}


def test_with_the_crew_fixed_only_their_own_areas_are_barred():
    game = Game(blueprint(['outbreak.origins=["galley"]'], position={"crew": {"cook": "mess"}}))
    assert "galley" in placement_options(game.view, Outbreak())
    assert "Mess Deck" in game.refusal(eggs(["mess"]))


def test_any_scattered_part_of_a_legal_group_is_a_legal_draft_on_the_znutar():
    ship = ZNUTAR.level.ship
    for seed in range(150):
        view, random = Game(ZNUTAR, seed).view, Random(seed)
        stages, group = left_to_place(view, Outbreak()), [random.choice(view.infestation.origins)]
        while len(group) < len(stages):
            shore = {onward for area in group for onward in ship.neighbours[area]} - STARTS - set(group)
            group.append(random.choice(sorted(shore)))
        part = random.sample(group, random.randint(2, 8))
        assert drafts.faults(view, Outbreak(tuple(map(Placement, stages, part)))) == []
