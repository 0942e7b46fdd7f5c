import pytest

from game.decisions import Attacks, Growth, Moves
from game.engine.events import CrewDied, GrowthChosen, Mauled
from game.pieces import ADULT, BABY, EGG, FRAGMENT
from game.rules.growth import after_growth, growth_options
from game.rules.monster_attacks import attack_options
from game.rules.monster_moves import MonsterRoutes
from tests.support.scripted import position, use

FREE = ["rules.monster_movement=free"]


def at(phase, crew, monsters, **more):
    return position(crew, monsters, first="monsters", **more).skip_to(phase)


def ends(crew, monsters, **more):
    """Where monster 1 may end its move."""
    view = at("moves", crew, monsters, **more).view
    return set(MonsterRoutes(view).options(view.monsters[1]))


# 4.1 Grow


def test_eggs_and_fragments_grow_together_and_only_one_stage():
    game = at("growth", {"doc": "c1"}, "egg lab, fragment lab, baby lab")
    assert growth_options(game.view) == [EGG, BABY]
    assert game.play(Growth(FRAGMENT)).stages == {1: "baby", 2: "baby", 3: "baby"}


def test_by_option_eggs_and_fragments_are_two_levels():
    game = at("growth", {"doc": "c1"}, "egg lab, fragment lab", settings=["rules.eggs_grow_with_fragments=false"])
    assert growth_options(game.view) == [EGG, FRAGMENT]
    assert game.play(Growth(FRAGMENT)).stages == {1: "egg", 2: "baby"}


def test_the_gm_cannot_pick_a_level_with_no_awake_monster():
    game = at("growth", {"doc": "c1"}, "baby lab stunned, egg lab")
    assert game.refusal(Growth(BABY)) == "no babies are awake to grow"
    assert game.refusal(Growth(ADULT)) == "no adults are awake to grow"


def test_the_gm_cannot_pass_his_growth():
    assert at("growth", {"doc": "c1"}, "baby lab").play(Growth()).stages == {1: "adult"}


def test_the_gm_may_pick_a_level_that_the_supply_blocks():
    game = at("growth", {"doc": "c1"}, "baby lab, egg lab", settings=["monsters.adult.supply=0"])
    assert game.play(Growth(BABY)).stages == {1: "baby", 2: "egg"}


def test_with_no_awake_monster_growth_is_skipped():
    game = at("growth", {"doc": "c1"}, "baby lab stunned").play(Growth())
    assert (game.stages, game.told(GrowthChosen)) == ({1: "baby"}, [])


def test_a_monster_that_has_just_grown_moves_and_attacks_as_what_it_has_become():
    game = at("growth", {"doc": "c1"}, "baby c3").monsters_turn([1, 1, 1, 1], grow="baby")
    assert game.area(1) == "c1"


def test_growth_can_be_foreseen_from_the_view():
    game = at("growth", {"doc": "c1"}, "adult lab")
    foreseen = after_growth(game.view, Growth(ADULT))
    assert game.stages == {1: "adult"}
    assert foreseen.monsters == game.play(Growth(ADULT)).view.monsters


# 4.2 Move


@pytest.mark.parametrize(("stage", "area"), [("egg", "c5"), ("fragment", "c5"), ("baby", "c4"), ("adult", "c3")])
def test_a_monster_spends_its_whole_move_closing_on_the_crew(stage, area):
    assert at("moves", {"doc": "c1"}, f"{stage} c5").play(Moves()).area(1) == area


@pytest.mark.parametrize("area", ["c5", "c4", "lab", "c2"])
def test_a_monster_cannot_stay_stop_short_turn_away_or_overrun(area):
    assert "whole move" in at("moves", {"doc": "c1"}, "adult c5").refusal(Moves({1: area}))


def test_a_monster_goes_for_the_nearest_crew_member():
    assert ends({"doc": "c1", "cook": "lab"}, "baby c4") == {"c5"}


def test_the_gm_chooses_between_equally_good_steps():
    crew = {"doc": "c1", "cook": "c5"}
    assert ends(crew, "baby c3") == {"c2", "c4"}
    assert at("moves", crew, "baby c3").play(Moves({1: "c4"})).area(1) == "c4"


def test_stunned_crew_still_draw_monsters():
    game = position({"doc": "c3", "cook": "lab"}, "baby c4", holding={"doc": "gas"})
    game.orders([6] * 5, doc=use("c3")).skip_to("moves").play(Moves())
    assert (game.stunned, game.area(1)) == ({"doc"}, "c3")


def test_a_monster_with_crew_stays():
    assert "must stay" in at("moves", {"doc": "c1", "cook": "c2"}, "adult c1").refusal(Moves({1: "c2"}))


def test_a_monster_stops_on_entering_crew():
    assert ends({"doc": "c2", "cook": "c1"}, "adult c3") == {"c2"}


def test_a_monster_stops_on_entering_a_live_fence_and_does_not_go_round():
    assert ends({"doc": "c1"}, "adult c4", fences=["c3"]) == {"c3"}


def test_a_monster_may_leave_the_fence_that_it_starts_in():
    assert ends({"doc": "c1"}, "adult c4", fences=["c4"]) == {"c2"}


def test_an_idle_fence_stops_and_hits_nothing():
    game = at("moves", {"doc": "bridge1"}, "adult store, egg cargo").play(Moves({1: "n1"}))
    assert (game.area(1), game.known) == ("n1", {})


@pytest.mark.parametrize(
    ("moves", "reason"),
    [({9: "c1"}, "no monster 9"), ({1: "attic"}, "no area"), ({1: "c3"}, "stunned"), ({2: "c3"}, "cannot move")],
)
def test_an_impossible_move_is_refused(moves, reason):
    assert reason in at("moves", {"doc": "c1"}, "baby c4 stunned, egg c4").refusal(Moves(moves))


def test_by_option_a_monster_moves_freely_or_not_at_all():
    assert ends({"doc": "c1"}, "adult lab", settings=FREE) == {"lab", "c5", "c4", "e2", "s2"}


def test_a_free_monster_may_leave_crew():
    assert ends({"doc": "lab"}, "baby lab", settings=FREE) == {"lab", "c5"}


def test_a_free_monster_still_stops_at_crew_and_fences():
    assert ends({"doc": "c5"}, "adult lab", settings=FREE) == {"lab", "c5"}
    assert ends({"doc": "c1"}, "adult lab", settings=FREE, fences=["c5"]) == {"lab", "c5"}


# 4.3 Fences


def test_a_fence_hits_every_monster_in_its_area_after_the_moves_and_before_the_attacks():
    game = at("moves", {"doc": "c2"}, "baby c3, egg c2, egg c1", fences=["c2"], effects={"fence": "kill3"})
    game.monsters_turn([4, 4, 4, 1, 1, 2])
    assert (game.stages, game.known, game.told(Mauled)) == ({2: "egg", 3: "egg"}, {"fence": "kill3"}, [])


def test_two_fences_in_one_area_add_their_dice():
    game = at("moves", {"doc": "c1"}, "egg lab, egg c5", fences=["lab", "lab"], effects={"fence": "kill3"})
    assert game.monsters_turn([1] * 6).stages == {2: "egg"}


def test_a_fence_stays_live_and_hits_again_each_turn():
    game = at("moves", {"doc": "c1"}, "fragment lab, egg c5", fences=["lab"], effects={"fence": "shrink"})
    assert game.monsters_turn().stages == {1: "egg", 2: "egg"}
    assert game.orders().monsters_turn().stages == {2: "egg"}


def test_fragments_that_a_fence_makes_attack_at_once():
    game = at("moves", {"doc": "c1"}, "egg c1", fences=["c1"], effects={"fence": "fragments"})
    assert game.monsters_turn([2, 6, 6]).view.crew == {}


# 4.4 Attack


@pytest.mark.parametrize(
    ("exceed", "dice", "dies"),
    [("true", [5, 6], False), ("true", [6, 6], True), ("false", [5, 5], False), ("false", [5, 6], True)],
)
def test_monsters_must_beat_con_or_by_option_reach_it(exceed, dice, dies):
    game = at("attacks", {"doc": "c1"}, "baby c1", settings=[f"rules.monsters_must_exceed={exceed}"])
    assert ("doc" not in game.play(Attacks(), dice=dice).view.crew) == dies


def test_only_awake_monsters_with_dice_and_company_attack():
    game = at("attacks", {"doc": "c1"}, "egg c1, fragment c1, adult c1 stunned, adult c2")
    assert attack_options(game.view) == {2: ["doc"]}
    assert "has no attack" in game.refusal(Attacks({1: "doc"}))
    assert "is stunned" in game.refusal(Attacks({3: "doc"}))
    assert "is not in Spine 1" in game.refusal(Attacks({4: "doc"}))
    assert "no monster 5" in game.refusal(Attacks({5: "doc"}))
    assert "not among the living" in game.refusal(Attacks({2: "cook"}))


def test_dice_on_one_victim_are_added_and_the_named_attacker_eats():
    game = at("attacks", {"cook": "c1", "doc": "c1"}, "baby c1, fragment c1")
    game.play(Attacks({1: "doc", 2: "doc"}, {"doc": 2}), dice=[4, 4, 4])
    assert (list(game.view.crew), game.stages) == (["cook"], {1: "baby", 2: "baby"})


def test_the_eater_must_attack_his_meal():
    game = at("attacks", {"cook": "c1", "doc": "c1"}, "baby c1")
    assert "can eat only" in game.refusal(Attacks({1: "cook"}, {"doc": 1}))
    assert "can eat only" in game.refusal(Attacks({}, {"doc": 1, "cook": 1}))


def test_wounds_never_carry_over():
    game = at("attacks", {"doc": "c1"}, "baby c1").play(Attacks(), dice=[5, 6])
    assert "doc" in game.orders().monsters_turn([5, 6]).view.crew


def test_meals_come_after_all_rolls_and_the_lowest_eater_grows_first():
    crew = {"cook": "lab", "doc": "c1", "tech": "c2"}
    game = at("attacks", crew, "fragment c2, baby c1, baby c2", settings=["monsters.adult.supply=1"])
    game.play(Attacks(eaters={"tech": 3}), dice=[6] * 5)
    assert [type(event) for event in game.events[:3]] == [Mauled, Mauled, CrewDied]
    assert game.stages == {1: "fragment", 2: "adult", 3: "baby"}


def test_an_adult_that_eats_lays_an_egg_and_the_victims_weapon_stays_behind():
    game = at("attacks", {"doc": "c1", "cook": "lab"}, "adult c1", holding={"doc": "torch"})
    game.play(Attacks(), dice=[3] * 4)
    assert (game.stages, game.floor("c1")) == ({1: "adult", 2: "egg"}, ["torch"])
