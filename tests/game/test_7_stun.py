import pytest

from game.decisions import Order
from tests.support.scripted import position, use

SIXES = [6] * 5


def test_a_monster_stunned_by_the_crew_misses_one_turn_and_wakes_before_they_move_again():
    game = position({"doc": "c1"}, "baby c2, baby lab", holding={"doc": "pistol"}, effects={"pistol": "stun5"})
    assert game.orders(SIXES, doc=use(1)).stunned == {1}
    game.monsters_turn(grow="baby")
    assert (game.stages, game.area(1), game.stunned) == ({1: "baby", 2: "adult"}, "c2", set())
    assert "an awake monster" in game.refusal(doc=Order(move="c3"))


def test_a_monster_stunned_by_a_fence_loses_this_attack_and_the_next_turn():
    game = position({"doc": "c1"}, "baby c2", first="monsters", fences=["c1"], effects={"fence": "stun5"})
    assert game.monsters_turn(SIXES).stunned == {1}
    assert game.orders(doc=Order(grab="fence")).monsters_turn().stunned == set()
    assert game.orders().monsters_turn([6, 6]).view.crew == {}


def test_a_new_stun_starts_afresh_and_does_not_pile_up():
    game = position({"doc": "c1"}, "egg lab stunned", first="monsters", fences=["lab"], effects={"fence": "stun1"})
    asleep = [bool(game.monsters_turn([face]).orders().stunned) for face in (6, 6, 1)]
    assert asleep == [True, True, False]


def test_gassed_crew_miss_their_next_turn_and_keep_their_weapons():
    game = position({"doc": "c1", "robot": "c1"}, "egg lab", holding={"robot": "gas", "doc": "knife"})
    game.orders(SIXES, robot=use("c1")).monsters_turn()
    assert game.refusal(doc=Order(move="c2")) == "Doc is stunned"
    game.orders().monsters_turn().orders(doc=Order(move="c2"))
    assert (game.area("doc"), game.holds("doc")) == ("c2", "knife")


def test_crew_gassed_again_as_they_sleep_miss_another_turn():
    game = position({"doc": "damage", "robot": "damage"}, "egg lab")
    for _ in range(2):
        game.orders(SIXES, robot=use("damage", grab="gas")).monsters_turn()
    assert game.stunned == {"doc"}
    assert game.orders().stunned == set()


def test_stunned_crew_can_be_eaten():
    game = position({"doc": "c3"}, "baby c4", holding={"doc": "gas"}).orders(SIXES, doc=use("c3"))
    assert game.monsters_turn([6, 6]).view.crew == {}


@pytest.mark.parametrize(("effect", "stage"), [("grow", "adult"), ("shrink", "egg")])
def test_a_stunned_monster_stays_stunned_as_it_grows_or_shrinks(effect, stage):
    game = position({"doc": "c1"}, "baby c2 stunned", holding={"doc": "pistol"}, effects={"pistol": effect})
    assert (game.orders(doc=use(1)).stages, game.stunned) == ({1: stage}, {1})


@pytest.mark.parametrize("first", ["crew", "monsters"])
def test_a_monster_that_starts_stunned_sleeps_through_the_next_monsters_turn(first):
    game = position({"doc": "c1"}, "baby c3 stunned", first=first)
    if first == "crew":
        game.orders()
    assert (game.monsters_turn().area(1), game.stunned) == ("c3", set())
