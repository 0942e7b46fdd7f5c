import pytest

from game import drafts
from game.decisions import Order, Orders
from game.engine.events import Fired, GrabTied, Lapsed, Punched
from tests.support.scripted import position, punch, use

DROP = Order(drop=True)
TORCH, FENCE = Order(grab="torch"), Order(grab="fence")


# 5.1 Drop and grab


def test_a_grab_comes_before_the_move_and_the_attack():
    game = position({"doc": "shop"}, "adult c2", effects={"torch": "shrink"})
    game.orders(doc=use(1, grab="torch", move="c2"))
    assert (game.holds("doc"), game.floor("shop"), game.stages) == ("torch", ["extinguisher"], {1: "baby"})


def test_a_grab_takes_only_what_lies_where_he_starts():
    game = position({"doc": "c2"}, "egg lab")
    assert "where Doc starts the turn" in game.refusal(doc=Order(grab="torch", move="shop"))


def test_a_drop_comes_before_the_move():
    game = position({"doc": "c1"}, "egg lab", holding={"doc": "torch"}).orders(doc=Order(drop=True, move="c2"))
    assert (game.holds("doc"), game.floor("c1")) == (None, ["torch"])


def test_a_weapon_dropped_by_order_can_be_grabbed_in_the_same_turn():
    game = position({"cook": "c1", "doc": "c1"}, "egg lab", holding={"doc": "torch"}).orders(cook=TORCH, doc=DROP)
    assert (game.holds("cook"), game.holds("doc")) == ("torch", None)


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ({"doc": Order(grab="torch", drop=True)}, "drop or grab, not both"),
        ({"doc": use(1, drop=True)}, "holds no weapon"),
        ({"cook": DROP}, "nothing to drop"),
        ({"cook": Order(grab="spoon")}, "there is no weapon"),
        ({"mascot": TORCH}, "cannot hold a weapon"),
        ({"sarge": Order()}, "not aboard"),
    ],
)
def test_an_impossible_drop_or_grab_is_refused(orders, reason):
    game = position(dict.fromkeys(["doc", "cook", "mascot"], "shop"), "egg shop", holding={"doc": "knife"})
    assert reason in game.refusal(**orders)


def test_a_weapon_that_is_swapped_away_can_be_taken_only_from_the_next_turn():
    game = position({"doc": "shop", "cook": "shop"}, "egg lab", holding={"doc": "knife"})
    game.refusal(doc=TORCH, cook=Order(grab="knife"))
    game.orders(doc=TORCH).monsters_turn().orders(cook=Order(grab="knife"))
    assert (game.holds("doc"), game.holds("cook")) == ("torch", "knife")


def test_a_swapped_weapon_does_not_console_the_loser_of_a_grab():
    crew = dict.fromkeys(["sarge", "medic", "cook"], "aft_shop")
    game = position(crew, "egg lab", holding={"sarge": "torch"})
    game.orders(sarge=Order(grab="extinguisher"), medic=TORCH, cook=TORCH)
    assert (game.holds("cook"), game.floor("aft_shop")) == (None, ["torch"])


def test_the_highest_move_allowance_grabs_first_and_the_loser_keeps_his_weapon_and_moves():
    game = position({"cook": "shop", "doc": "shop"}, "egg lab", holding={"cook": "knife"})
    game.orders(cook=Order(grab="torch", move="c2"), doc=TORCH)
    assert (game.holds("doc"), game.holds("cook"), game.area("cook")) == ("torch", "knife", "c2")


@pytest.mark.parametrize(("dice", "winner"), [([5, 2], "doc"), ([2, 5], "medic"), ([3, 3, 1, 2], "medic")])
def test_a_die_breaks_a_tie_and_is_rolled_again_if_it_ties(dice, winner):
    game = position({"doc": "shop", "medic": "shop"}, "egg lab").orders(dice, medic=TORCH, doc=TORCH)
    assert [crew for crew in game.view.crew if game.holds(crew)] == [winner]


def test_a_tie_is_rolled_only_when_it_decides_who_goes_without():
    crew = dict.fromkeys(["doc", "medic", "cook", "sarge"], "pool")
    game = position(crew, "egg lab").orders(**dict.fromkeys(crew, Order(grab="pool_stick")))
    assert ({name for name in crew if game.holds(name)}, game.told(GrabTied)) == ({"doc", "medic"}, [])


def test_among_like_pieces_he_takes_the_first_in_start_order():
    game = position({"doc": "galley", "cook": "galley"}, "egg lab", holding={"cook": "zgwortz"})
    game.orders(cook=DROP, doc=Order(grab="zgwortz"))
    assert game.view.crew["doc"].weapon.home == "mess"


def test_who_misses_a_grab_punches_the_monster_he_named_if_it_is_in_his_area():
    game = position({"sarge": "shop", "doc": "shop"}, "egg c2, egg lab", holding={"sarge": "knife"})
    game.orders([1, 2, 2], doc=TORCH, sarge=use(1, grab="torch", move="c2"))
    assert (game.stages, len(game.told(Punched)), game.told(Fired)) == ({2: "egg"}, 1, [])


@pytest.mark.parametrize("order", [use(1, grab="extinguisher"), use("c2", grab="extinguisher", move="c2")])
def test_who_misses_a_grab_loses_an_attack_at_a_distance_or_on_an_area(order):
    game = position({"sarge": "shop", "doc": "shop"}, "egg c2").orders(doc=Order(grab="extinguisher"), sarge=order)
    assert game.told(Lapsed) == [Lapsed("sarge")]


def test_who_misses_a_grab_but_holds_the_same_kind_still_uses_it():
    crew = {"sarge": "aft_shop", "doc": "aft_shop"}
    game = position(crew, "adult aft_shop", holding={"sarge": "torch"}, effects={"torch": "shrink"})
    assert game.orders(doc=TORCH, sarge=use(1, grab="torch")).stages == {1: "baby"}


def test_an_idle_fence_is_grabbed_before_a_live_one():
    game = position({"doc": "cargo"}, "egg lab", fences=["cargo"]).orders(doc=FENCE)
    assert (game.view.fenced(), game.floor("cargo")) == ({"cargo"}, [])


def test_a_live_fence_that_is_grabbed_goes_idle():
    game = position({"doc": "c1"}, "egg lab", fences=["c1"]).orders(doc=FENCE)
    assert (game.view.fences, game.holds("doc")) == ((), "fence")


def test_dropping_an_illegal_order_also_drops_the_grab_that_relied_on_it():
    game = position({"doc": "c1", "cook": "c1", "tech": "c1"}, "egg lab", holding={"doc": "torch"})
    draft = Orders({"doc": Order(drop=True, move="engine"), "cook": TORCH, "tech": Order(move="c2")})
    assert drafts.without_faults(game.view, draft) == Orders({"tech": Order(move="c2")})


# 5.2 Move


def test_a_crew_member_moves_up_to_his_allowance():
    game = position({"cook": "c1"}, "egg lab")
    assert game.refusal(cook=Order(move="c5")) == "Spine 5 is 4 areas away, and Cook moves 3"
    assert "there is no area" in game.refusal(cook=Order(move="attic"))
    assert game.orders(cook=Order(move="c4")).area("cook") == "c4"


@pytest.mark.parametrize("monster", ["baby c2", "adult c2"])
def test_he_stops_on_entering_an_awake_baby_or_adult(monster):
    game = position({"cook": "c1"}, monster)
    assert "an awake monster in Spine 2" in game.refusal(cook=Order(move="c3"))
    assert game.orders(cook=Order(move="c2")).area("cook") == "c2"


@pytest.mark.parametrize("monster", ["egg c2", "fragment c2", "adult c2 stunned"])
def test_eggs_fragments_and_stunned_monsters_stop_nobody(monster):
    assert position({"cook": "c1"}, monster).orders(cook=Order(move="c3")).area("cook") == "c3"


def test_he_may_always_leave_the_area_he_starts_in():
    assert position({"cook": "c1"}, "adult c1", fences=["c1"]).orders(cook=Order(move="c4")).area("cook") == "c4"


def test_he_may_go_round_a_monster():
    assert position({"cook": "c4"}, "adult s1, adult mess").orders(cook=Order(move="galley")).area("cook") == "galley"


def test_a_fence_that_is_being_grabbed_still_stops_him():
    game = position({"cook": "c1", "doc": "c2"}, "egg lab", fences=["c2"])
    assert "the live fence in Spine 2" in game.refusal(doc=FENCE, cook=Order(move="c3"))


def test_every_faulty_order_is_reported_with_its_piece():
    view = position({"cook": "c1", "doc": "c1", "tech": "c1"}, "egg lab").view
    draft = Orders({"cook": DROP, "doc": Order(move="c2"), "tech": punch(1)})
    assert [fault.piece for fault in drafts.faults(view, draft)] == ["cook", "tech"]
