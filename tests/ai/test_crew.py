"""The heuristic crew, on small positions."""

from collections import Counter

import pytest

import levels
from ai.crew import HeuristicCrew, deployment
from game import drafts, machine
from game.chance import Dice
from game.decisions import Activate, Deployment, Order, Orders, Outbreak, Punch, SelfDestruct, Use
from game.rules.orders import stands_in
from game.rules.strikes import crew_caught, strikes
from tests.support.scripted import Game, blueprint, position, punch, use

FAR_NEST = ", ".join(["adult fuel2"] * 6)
"""Enough monsters, out of the way, that the fight is far from over."""


def orders_in(game, **written):
    view = game.view
    crew = [who for who in view.awake_crew() if who not in written]
    decision = HeuristicCrew().complete(view, Orders(written), crew, Dice.seeded(0))
    assert drafts.faults(view, decision) == []
    return decision.orders


def proven(**effects):
    return {"effects": effects, "known": list(effects)}


def caught(game, orders):
    areas = {crew: stands_in(game.view, crew, orders.get(crew, Order())) for crew in game.view.crew}
    return [crew for strike in strikes(game.view, orders) for crew in crew_caught(game.view, strike, areas)]


@pytest.mark.parametrize(("nest", "bridge"), [("computer", "bridge1"), ("q_pool", "bridge2")])
def test_the_crew_start_within_striking_distance(nest, bridge):
    view = Game(blueprint(position={"monsters": [{"stage": "egg", "area": nest}]})).view
    assert HeuristicCrew().complete(view, Deployment(), ["captain"], Dice.seeded(0)) == Deployment({"captain": bridge})


def test_he_grabs_a_proven_weapon_and_fires_it_at_once():
    game = position({"yeoman": "bridge1"}, "baby n1", **proven(pistol="kill5"))
    order = orders_in(game)["yeoman"]
    assert (order.grab, order.action) == ("pistol", Use(1))


def test_he_fetches_a_proven_weapon_even_if_it_lies_away_from_the_monsters():
    game = position({"yeoman": "c2"}, FAR_NEST, **proven(beamer="kill5"))
    assert orders_in(game)["yeoman"].move == "sensor1"


def test_two_never_grab_for_one_piece():
    game = position({"yeoman": "bridge1", "sparks": "bridge1"}, FAR_NEST, **proven(pistol="kill5"))
    assert Counter(order.grab for order in orders_in(game).values()) == {"pistol": 1, None: 1}


def test_untried_weapons_are_tested_one_kind_to_an_area():
    holding = {"doc": "pistol", "tech": "beamer"}
    game = position({"doc": "c1", "tech": "c1"}, f"adult c2, adult c3, {FAR_NEST}", holding=holding)
    assert game.orders(None, **orders_in(game)).known.keys() == {"pistol", "beamer"}


def test_an_untried_weapon_is_tested_on_the_monster_that_costs_least_if_it_bursts():
    game = position({"doc": "c1"}, f"egg c2, adult c2, {FAR_NEST}", holding={"doc": "pistol"})
    assert orders_in(game)["doc"].action == Use(2)


@pytest.mark.parametrize("effect", ["grow", "fragments"])
def test_a_harmful_weapon_is_dropped_and_never_used(effect):
    game = position({"sarge": "c1"}, "egg c2", holding={"sarge": "pistol"}, **proven(pistol=effect))
    assert orders_in(game)["sarge"] == punch(1, drop=True, move="c2")


def test_weak_crew_combine_their_dice_on_one_monster():
    game = position(dict.fromkeys(["cook", "sparks", "yeoman", "pilot1"], "c2"), "baby c2, baby c2")
    assert {order.action for order in orders_in(game).values()} == {Punch(1)}


def test_dice_are_not_wasted_on_a_monster_that_is_as_good_as_dead():
    game = position({"captain": "c2", "sarge": "c2"}, "egg c2, egg c2")
    assert {order.action for order in orders_in(game).values()} == {Punch(1), Punch(2)}


def test_they_build_on_a_humans_attack():
    game = position({"captain": "c2", "sarge": "c2"}, "adult c2, adult c2")
    assert orders_in(game, captain=punch(2)) == {"captain": punch(2), "sarge": punch(2)}


def test_fuel_is_thrown_through_a_hatch():
    game = position({"doc": "c2"}, "baby c2, baby c2, baby c3", holding={"doc": "fuel"}, **proven(fuel="kill5"))
    orders = orders_in(game)
    assert isinstance(orders["doc"].action, Use)
    assert caught(game, orders) == []


@pytest.mark.parametrize(("weapon", "effect"), [("fuel", "kill5"), ("gas", "kill4")])
def test_nothing_is_thrown_at_a_mate_who_stays_in_the_section(weapon, effect):
    crew = {"doc": "officers", "sarge": "c1"}
    game = position(crew, "baby c2, baby c3", holding={"doc": weapon}, **proven(**{weapon: effect}))
    assert caught(game, orders_in(game, sarge=Order())) == []


def test_gas_is_thrown_at_the_robot_whom_it_spares():
    game = position({"doc": "officers", "robot": "c2"}, "baby c2", holding={"doc": "gas"}, **proven(gas="kill5"))
    assert orders_in(game, robot=Order())["doc"].action in (Use(area="c1"), Use(area="c2"), Use(area="c3"))


def test_they_get_out_of_the_way_of_a_humans_fuel():
    game = position({"doc": "officers", "sarge": "c2"}, "egg c2, egg c2", holding={"doc": "fuel"})
    assert caught(game, orders_in(game, doc=use("c2"))) == []


def test_a_fence_is_switched_on_as_the_monsters_close_in():
    game = position({"doc": "cargo"}, "baby n1, baby n1, baby galley", **proven(fence="kill5"))
    assert orders_in(game)["doc"] == Order(action=Activate())


def test_a_live_fence_that_feeds_the_monsters_is_taken_down():
    game = position({"doc": "c1"}, FAR_NEST, fences=["c1"], **proven(fence="grow"))
    assert orders_in(game)["doc"].grab == "fence"


def test_the_strong_hand_their_weapons_to_the_weak():
    crew = {"robot": "c1", "yeoman": "c1"}
    game = position(crew, f"baby c3, {FAR_NEST}", holding={"robot": "pistol"}, **proven(pistol="kill4"))
    orders = orders_in(game)
    assert (orders["robot"].drop, orders["yeoman"].grab, orders["yeoman"].action) == (True, "pistol", Use(1))


def test_the_last_egg_is_hunted_down_across_the_ship():
    game = position({"sarge": "sensor1", "captain": "computer"}, "egg fuel2")
    for _ in range(5):
        if game.orders(None, **orders_in(game)).view.ending:
            break
        game.monsters_turn()
    assert game.view.result == "crew"


HORDE = ", ".join(["adult c4"] * 12 + ["baby c5"] * 12)


def test_the_ship_is_blown_up_when_all_is_lost():
    assert orders_in(position({"captain": "bridge1"}, HORDE))["captain"].action == SelfDestruct()


def test_an_officer_runs_for_a_bridge_when_all_is_lost():
    assert orders_in(position({"captain": "c1"}, HORDE))["captain"].move == "bridge1"


def test_the_ship_is_not_blown_up_while_there_is_hope():
    game = position({"captain": "bridge1", "sarge": "bridge1"}, "adult c4, adult c5, baby lab")
    assert orders_in(game)["captain"].action != SelfDestruct()


def test_a_stand_off_of_stuns_is_given_up_in_the_end():
    game = position(
        {"sarge": "c2"}, "adult c2, adult c2, egg c2", holding={"sarge": "beamer"}, **proven(beamer="stun5")
    )
    assert orders_in(game)["sarge"].action == Use(area="c2")
    game.view.turn = 60
    assert orders_in(game)["sarge"].action == Punch(3)


def test_a_remembered_deployment_is_the_one_that_it_would_work_out():
    level, views = levels.load().level, []
    for seed in range(12):
        state, _ = machine.start(level, seed)
        views.append(machine.step(state, Outbreak())[0].view)
    bot = HeuristicCrew()
    remembered = [bot.complete(view, Deployment(), view.awake_crew(), Dice.seeded(0)) for view in views * 2]
    for view, decision in zip(views, remembered[len(views) :], strict=True):
        deployment._best_areas.cache_clear()
        assert bot.complete(view, Deployment(), view.awake_crew(), Dice.seeded(0)) == decision
    assert len({tuple(decision.areas.items()) for decision in remembered}) > 1
    first, again = remembered[0], remembered[len(views)]
    assert first.areas is not again.areas


def test_nobody_walks_in_on_an_adult_to_punch_it_alone():
    game = position({"doc": "c1", "robot": "c3", "sarge": "c5"}, "adult c2, baby c4, baby c4, " + FAR_NEST)
    orders = orders_in(game)
    dice = sum(game.view.level.crew[who].dice for who, order in orders.items() if order.action == Punch(1))
    assert dice not in (1, 2)


def test_a_proven_weapon_is_not_left_for_an_untried_one_when_only_bad_chits_remain():
    good = {"pistol": "kill5", "knife": "kill4", "acid": "kill4", "torch": "kill3", "fuel": "shrink"}
    game = position({"doc": "shop"}, "adult c2, " + FAR_NEST, holding={"doc": "pistol"}, **proven(**good))
    assert orders_in(game)["doc"].grab is None
