from fractions import Fraction

import pytest

from game import drafts
from game.decisions import Activate, Concede, HandOver, Moves, Order, Orders, SelfDestruct
from game.pieces import Side
from game.rules.ending import crew_scores, crowned, scores
from tests.support.scripted import position, punch, use

DESTRUCT = Order(action=SelfDestruct())


def kill_points(game):
    """Each crew member's score, less what he gets for being alive."""
    alive = {crew: 10 + game.view.level.crew[crew].con for crew in game.view.crew}
    return {crew: points - alive.get(crew, 0) for crew, points in crew_scores(game.view).items()}


def test_the_crew_win_only_when_the_last_egg_is_gone():
    game = position({"doc": "c1"}, "egg c1, egg c1")
    assert game.orders([5], doc=punch(1)).view.result is None
    assert game.monsters_turn().orders([5], doc=punch(2)).view.result == "crew"
    assert (drafts.waiting(game.view), game.refusal(Orders())) == (None, "the game is over")


def test_a_fence_can_win_the_game_in_the_monsters_turn():
    game = position({"doc": "c1"}, "egg lab", first="monsters", fences=["lab"], effects={"fence": "shrink"})
    assert game.skip_to("moves").play(Moves()).view.result == "crew"


def test_the_monsters_win_when_no_crew_are_left_and_the_mascot_counts():
    game = position({"doc": "c1", "mascot": "c1"}, "baby c1", first="monsters")
    assert game.monsters_turn([6, 6]).view.result is None
    assert game.orders().monsters_turn([6] * 4).view.result == "monsters"


def test_both_sides_gone_at_once_is_a_draw():
    game = position({"doc": "c1"}, "egg c1", holding={"doc": "fuel"}, effects={"fuel": "shrink"})
    game.orders([6] * 5, doc=use("c1"))
    assert (game.view.result, scores(game.view), crowned(game.view)) == ("draw", {1: 5}, [])


def test_a_self_destruct_is_a_draw_that_nobody_survives_but_kills_still_count():
    game = position({"captain": "bridge1", "doc": "c1"}, "egg c1, egg lab").orders([6], captain=DESTRUCT, doc=punch(1))
    assert (game.view.ending, game.view.result, scores(game.view)) == ("self_destruct", "draw", {1: 5})


def test_a_crew_win_beats_a_self_destruct_ordered_in_the_same_turn():
    game = position({"captain": "bridge1", "doc": "c1"}, "egg c1").orders([6], captain=DESTRUCT, doc=punch(1))
    assert (game.view.result, len(game.view.crew)) == ("crew", 2)


def test_after_the_last_turn_the_game_is_unfinished():
    game = position({"doc": "c1"}, "egg lab", settings=["rules.max_turns=2"])
    assert game.orders().monsters_turn().view.result is None
    assert (game.orders().view.result, game.view.turn, crowned(game.view)) == ("unfinished", 2, [])


def test_a_win_on_the_last_turn_is_a_win():
    game = position({"doc": "c1"}, "egg c1", settings=["rules.max_turns=1"])
    assert game.orders([6], doc=punch(1)).view.result == "crew"


@pytest.mark.parametrize(("side", "result"), [(Side.CREW, "monsters"), (Side.MONSTERS, "crew")])
def test_either_side_may_concede_at_any_time(side, result):
    assert position({"doc": "c1"}, "egg lab").play(Concede(side)).view.result == result


def test_a_survivor_scores_the_survivor_points_and_his_con():
    game = position({"doc": "c1", "captain": "c1"}, "egg lab", settings=["rules.survivor_points=3"])
    assert scores(game.view) == {1: 3 + 11 + 3 + 27}


def test_a_kill_is_split_evenly_in_exact_fractions_whatever_the_dice():
    crew = dict.fromkeys(["sarge", "cook", "doc"], "c1")
    game = position(crew, "adult c1", players=3).orders([6] * 5, **dict.fromkeys(crew, punch(1)))
    assert kill_points(game) == dict.fromkeys(crew, Fraction(16, 3))
    assert scores(game.view)[game.view.owners["doc"]] == 21 + Fraction(16, 3)
    assert crowned(game.view) == sorted(game.view.owners[name] for name in ("sarge", "cook"))


def test_a_kill_scores_its_con_as_it_died_and_a_shrink_that_only_helped_scores_nothing():
    game = position({"sarge": "c1", "doc": "c1"}, "adult c1", holding={"doc": "knife"}, effects={"knife": "shrink"})
    assert kill_points(game.orders([4] * 3, sarge=punch(1), doc=use(1))) == {"sarge": 12, "doc": 0}


def test_all_who_shrank_a_monster_share_a_fatal_shrink():
    holding = {"cook": "knife", "doc": "knife"}
    game = position(dict.fromkeys([*holding, "sarge"], "c1"), "baby c1", holding=holding, effects={"knife": "shrink"})
    game.orders(cook=use(1), doc=use(1), sarge=punch(1))
    assert kill_points(game) == {"cook": Fraction(5, 2), "doc": Fraction(5, 2), "sarge": 0}


def test_a_fences_kills_go_to_whoever_activated_it_even_after_his_death():
    crew = {"doc": "cargo", "robot": "n1"}
    game = position(crew, "egg cargo", holding={"robot": "fuel"}, effects={"fence": "kill1", "fuel": "none"})
    game.orders(doc=Order(action=Activate())).monsters_turn([1]).orders([6] * 5, robot=use("cargo"))
    assert game.view.crew.keys() == {"robot"}
    assert kill_points(game.skip_to("moves").play(Moves(), dice=[6])) == {"doc": 5, "robot": 0}


def test_a_fence_that_starts_live_scores_for_nobody():
    game = position({"doc": "c1"}, "egg lab, egg c5", first="monsters", fences=["lab"], effects={"fence": "shrink"})
    assert (game.monsters_turn().stages, scores(game.view)) == ({2: "egg"}, {1: 21})


def test_past_kills_stay_with_the_player_who_hands_a_crew_member_over():
    game = position({"doc": "c1"}, "egg c1, egg lab", players=2).orders([6], doc=punch(1))
    giver = game.view.owners["doc"]
    assert scores(game.play(HandOver("doc", 3 - giver)).view) == {giver: 5, 3 - giver: 21}
    game.refusal(HandOver("doc", 3))
    game.refusal(HandOver("cook", 1))
