"""The heuristic GM with free movement. Each habit is shown to go when its weight does."""

from ai.gm import HeuristicGM, Weights
from game import drafts
from game.chance import Dice
from game.decisions import Moves
from tests.support.scripted import position

SQUAD = ("captain", "sarge", "marine1", "marine2")
RESERVE = ", adult fuel2 stunned" * 3
"""Enough dice that the monsters do not lurk."""


def free(crew, monsters, settings=(), **more):
    settings = ["rules.monster_movement=free", *settings]
    return position(crew, monsters, first="monsters", settings=settings, **more).skip_to("moves").view


def moves(view, **weights):
    decision = HeuristicGM(Weights(**weights)).complete(view, Moves(), (), Dice.seeded(0))
    assert drafts.faults(view, decision) == []
    return decision.areas


def test_weak_monsters_mass_out_of_sight():
    view = free(dict.fromkeys(SQUAD, "c1"), "baby c3, adult sick")
    ends = set(moves(view).values())
    assert len(ends) == 1
    assert ends.isdisjoint(view.level.ship.sight["c1"])
    assert moves(view, strong_enough=0.0)[1] == "c2"


def test_strong_monsters_strike():
    view = free(dict.fromkeys(SQUAD, "c1"), "adult c3, adult c3, adult c3")
    assert set(moves(view).values()) == {"c1"}


def test_of_two_ways_forward_the_unseen_one_is_taken():
    view = free({"doc": "c1"}, "baby damage" + RESERVE)
    assert moves(view)[1] == "shop" != moves(view, seen=-0.1)[1]


def test_eggs_within_the_crews_reach_are_guarded():
    view = free({"doc": "c1"}, "baby damage, egg damage, egg damage" + RESERVE)
    assert moves(view)[1] == "damage" != moves(view, guarding=0.0)[1]


def test_eggs_out_of_reach_are_left():
    view = free({"robot": "c1"}, "baby damage, egg damage, egg damage" + RESERVE)
    assert moves(view)[1] != "damage"


def test_a_monster_waits_rather_than_walk_into_a_deadly_fence():
    view = free({"doc": "c1"}, "baby c3", fences=["c2"], effects={"fence": "kill5"}, known=["fence"])
    assert moves(view)[1] != "c2" == moves(view, fence=0.0)[1]


def test_a_section_that_deadly_fuel_can_reach_is_shunned():
    fuel = {"holding": {"robot": "fuel"}, "effects": {"fuel": "kill5"}, "known": ["fuel"]}
    view = free({"robot": "sensor1"}, "baby c3" + RESERVE, **fuel)
    section = view.level.ship.section["c1"]
    assert moves(view)[1] not in section
    assert moves(view, blast=0.0)[1] in section


def test_harmless_fuel_is_ignored():
    fuel = {"holding": {"robot": "fuel"}, "effects": {"fuel": "none"}, "known": ["fuel"]}
    assert moves(free({"robot": "sensor1"}, "baby c3" + RESERVE, **fuel))[1] == "c2"


def test_nobody_hides_for_ever():
    view = free(dict.fromkeys(SQUAD, "c1"), "baby c3")
    view.turn = Weights().patience
    assert moves(view)[1] == "c2"


def test_a_monster_with_no_bite_still_moves():
    assert 1 in moves(free({"doc": "c1"}, "egg c2", ["monsters.egg.move=1"]))
