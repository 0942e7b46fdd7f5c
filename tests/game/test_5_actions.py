import pytest
from msgspec.structs import replace

from game import drafts
from game.decisions import Activate, Order, Orders, Punch, SelfDestruct, Use
from game.engine.events import Lapsed, MonsterRolledFor
from game.rules.orders import Plan
from tests.support.scripted import position, punch, use

ACTIVATE, DESTRUCT = Order(action=Activate()), Order(action=SelfDestruct())


def armed(weapon, area, monsters, effect="shrink"):
    """The Robot, whom neither fuel nor gas can harm."""
    return position({"robot": area}, monsters, holding={"robot": weapon}, effects={weapon: effect})


def options(game, crew):
    return drafts.action_options(Plan(game.view, Orders()), crew, Order())


# 5.3 Attack


def test_bare_hands_roll_his_own_dice_to_kill_even_if_he_holds_a_weapon():
    game = armed("knife", "c1", "adult c1, egg c1").orders([4] * 4, robot=punch(1))
    assert (game.stages, game.known, game.holds("robot")) == ({2: "egg"}, {}, "knife")


def test_bare_hands_reach_only_the_area_he_moves_to():
    game = position({"doc": "c1"}, "egg c1")
    assert "bare hands reach only" in game.refusal(doc=punch(1, move="c2"))
    assert "no monster 2" in game.refusal(doc=punch(2))


@pytest.mark.parametrize(("weapon", "reached"), [("torch", 1), ("acid", 2), ("pistol", 3)])
def test_a_weapon_reaches_its_own_area_the_linked_ones_or_sight(weapon, reached):
    game = armed(weapon, "c1", "egg c1, egg c2, egg c3, egg c4")
    assert options(game, "robot") == [Punch(1), *(Use(number + 1) for number in range(reached))]
    assert "out of reach" in game.refusal(robot=use(reached + 1))


def test_pieces_never_block_sight():
    assert armed("pistol", "c1", "adult c2, adult c3").orders(robot=use(2)).stages == {1: "adult", 2: "baby"}


@pytest.mark.parametrize(
    ("weapon", "order", "reason"),
    [
        ("pistol", use("c1"), "must be aimed at one"),
        ("pistol", use(7), "no monster 7"),
        ("beamer", use("attic"), "an area of the ship"),
        ("beamer", Order(action=Use()), "an area of the ship"),
        ("fence", use(1), "cannot be aimed"),
    ],
)
def test_a_weapon_must_be_aimed_at_what_it_hits(weapon, order, reason):
    assert reason in armed(weapon, "c1", "egg c1").refusal(robot=order)


@pytest.mark.parametrize(("weapon", "hit"), [("acid", {1}), ("extinguisher", {1, 2}), ("gas", {1, 2, 3})])
def test_a_weapon_hits_one_monster_an_area_or_a_section(weapon, hit):
    game = armed(weapon, "sensor1", "adult c1, adult c1, adult c3, adult c4").orders(robot=use(1))
    assert {number for number, stage in game.stages.items() if stage == "baby"} == hit


def test_the_order_in_which_orders_are_written_changes_nothing():
    orders = [("cook", punch(2)), ("sarge", punch(1))]
    one, other = (position({"cook": "c1", "sarge": "c1"}, "egg c1, baby c1") for _ in range(2))
    one.orders(None, **dict(orders))
    other.orders(None, **dict(reversed(orders)))
    assert one.told(MonsterRolledFor)
    assert one.events == other.events


# 5.4 After use


def test_a_pistol_is_kept():
    assert armed("pistol", "c1", "adult c2").orders(robot=use(1)).holds("robot") == "pistol"


def test_a_restocked_piece_goes_back_to_where_that_piece_started():
    game = position({"doc": "galley"}, "adult n2", effects={"zgwortz": "none"}).orders(doc=use(1, grab="zgwortz"))
    assert (game.holds("doc"), game.floor("galley").count("zgwortz"), len(game.floor("mess"))) == (None, 1, 2)


def test_a_thrown_knife_lands_in_the_targets_area_even_if_the_target_dies():
    game = armed("knife", "c1", "egg c3, egg lab").orders(robot=use(1))
    assert (game.holds("robot"), game.floor("c3")) == (None, ["knife"])


def test_a_knife_used_in_his_own_area_is_kept():
    assert armed("knife", "c1", "adult c2").orders(robot=use(1, move="c2")).holds("robot") == "knife"


def test_gas_leaves_the_game_even_if_it_hits_nothing():
    game = armed("gas", "c1", "egg lab").orders(robot=use("c2"))
    assert (game.holds("robot"), len(game.view.spent), game.floor("damage")) == (None, 1, ["gas", "gas"])


# 5.5 Whole-turn actions


@pytest.mark.parametrize("action", [ACTIVATE, DESTRUCT])
@pytest.mark.parametrize("more", [{"drop": True}, {"grab": "pistol"}, {"move": "n1"}])
def test_a_whole_turn_action_allows_no_drop_grab_or_move(action, more):
    game = position({"captain": "bridge1"}, "egg lab", holding={"captain": "fence"})
    assert "whole turn" in game.refusal(captain=replace(action, **more))


def test_he_activates_the_fence_he_holds_before_one_that_lies_idle_and_it_hits_nothing_yet():
    game = position({"doc": "cargo"}, "egg cargo", holding={"doc": "fence"}).orders(doc=ACTIVATE)
    assert (game.holds("doc"), game.floor("cargo"), game.view.fenced()) == (None, ["fence"], {"cargo"})
    assert game.known == {}


def test_he_activates_an_idle_fence_without_giving_up_his_weapon_and_it_harms_no_crew():
    game = position({"doc": "cargo"}, "egg lab", holding={"doc": "knife"}, effects={"fence": "kill99"})
    game.orders(doc=ACTIVATE).monsters_turn()
    assert (game.holds("doc"), game.floor("cargo"), game.view.fenced()) == ("knife", ["fence"], {"cargo"})


def test_a_live_fence_cannot_be_activated_again():
    assert "none lies idle" in position({"doc": "c1"}, "egg lab", fences=["c1"]).refusal(doc=ACTIVATE)


def test_an_activation_lapses_when_no_idle_fence_is_left():
    game = position(dict.fromkeys(["cook", "doc", "tech"], "cargo"), "egg lab")
    game.orders(cook=ACTIVATE, doc=ACTIVATE, tech=Order(grab="fence"))
    assert ([fence.activator for fence in game.view.fences], game.told(Lapsed)) == (["cook"], [Lapsed("doc")])


@pytest.mark.parametrize(("weapon", "done"), [("fuel", False), ("gas", True)])
@pytest.mark.parametrize("order", [ACTIVATE, DESTRUCT])
def test_a_whole_turn_action_needs_him_alive_but_not_awake(weapon, done, order):
    game = position({"robot": "n1", "captain": "bridge1"}, "egg lab", holding={"robot": weapon, "captain": "fence"})
    game.orders([6] * 5, robot=use("bridge1"), captain=order)
    assert bool(game.view.fences or game.view.ending) == done


def test_only_those_with_the_trait_self_destruct_and_only_from_a_bridge():
    game = position({"captain": "n1", "sparks": "bridge1", "pilot1": "bridge2"}, "egg lab")
    assert "must start the turn in Fore Bridge or Aft Bridge" in game.refusal(captain=DESTRUCT)
    assert "does not know" in game.refusal(sparks=DESTRUCT)
    assert options(game, "pilot1") == [SelfDestruct()]
