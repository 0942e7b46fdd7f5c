"""The heuristic GM, on small positions."""

from statistics import mean

import pytest

from ai.gm import HeuristicGM
from game import drafts
from game.chance import Dice
from game.decisions import Attacks, Growth, Moves, Outbreak
from game.pieces import ADULT, BABY, EGG
from tests.support.scripted import Game, blueprint, position

FREE = ["rules.monster_movement=free"]


def decide(game, draft):
    decision = HeuristicGM().complete(game.view, draft, (), Dice.seeded(0))
    assert drafts.faults(game.view, decision) == []
    return decision


def at(phase, crew, monsters, **more):
    return position(crew, monsters, first="monsters", **more).skip_to(phase)


def test_the_outbreak_keeps_its_eggs_behind_the_biters():
    game = Game(blueprint(outbreak={"origins": ["cargo"]}, position={"crew": {"captain": "bridge1"}}))
    away = game.view.level.ship.distance["bridge1"]
    placed = decide(game, Outbreak()).placements
    assert min(away[p.area] for p in placed if p.stage is EGG) >= max(
        away[p.area] for p in placed if p.stage is not EGG
    )
    assert mean(away[p.area] for p in placed if p.stage is EGG) > mean(away[p.area] for p in placed)


@pytest.mark.parametrize(
    ("monsters", "stage"),
    [("egg lab, " * 7 + "baby lab", EGG), ("egg lab, baby lab, baby lab, baby lab", BABY)],
)
def test_the_level_with_most_to_gain_grows(monsters, stage):
    assert decide(at("growth", {"doc": "c1"}, monsters), Growth()) == Growth(stage)


def test_a_level_that_the_supply_blocks_is_passed_over():
    game = at("growth", {"doc": "c1"}, "adult lab, baby lab, baby lab", settings=["monsters.adult.supply=1"])
    assert decide(game, Growth()) == Growth(ADULT)


def test_growth_that_brings_a_bite_into_reach_comes_first():
    assert decide(at("growth", {"doc": "c1"}, "egg lab, egg lab, baby c3"), Growth()) == Growth(BABY)


@pytest.mark.parametrize("joined", ["c1", "c3"])
def test_a_monster_joins_the_attack_that_needs_its_dice(joined):
    game = at("moves", {"marine2": "c1", "coxswain": "c3"}, f"adult {joined}, baby c2")
    assert decide(game, Moves()).areas[2] == joined


@pytest.mark.parametrize(("fenced", "clear"), [("c1", "c3"), ("c3", "c1")])
def test_a_monster_steps_round_a_deadly_fence(fenced, clear):
    fence = {"fences": [fenced], "effects": {"fence": "kill5"}, "known": ["fence"]}
    assert decide(at("moves", {"doc": "c1", "medic": "c3"}, "baby c2", **fence), Moves()).areas[1] == clear


def test_with_free_movement_monsters_still_close_in():
    game = at("moves", {"doc": "c1"}, "adult c3, adult c5", settings=FREE)
    assert decide(game, Moves()).areas == {1: "c1", 2: "c3"}


def test_with_free_movement_a_monster_leaves_a_hopeless_fight_for_an_easy_meal():
    game = at("moves", {"robot": "c2", "doc": "c3"}, "adult c2", settings=FREE)
    assert decide(game, Moves()).areas == {1: "c3"}


def test_the_weakest_is_attacked():
    assert decide(at("attacks", {"captain": "c1", "doc": "c1"}, "adult c1"), Attacks()).victims == {1: "doc"}


def test_small_monsters_gang_up():
    game = at("attacks", {"doc": "c1", "medic": "c1"}, "baby c1, baby c1")
    assert len(set(decide(game, Attacks()).victims.values())) == 1


def test_big_monsters_take_a_victim_each():
    game = at("attacks", {"doc": "c1", "medic": "c1"}, "adult c1, adult c1")
    assert set(decide(game, Attacks()).victims.values()) == {"doc", "medic"}


@pytest.mark.parametrize(("settings", "eater"), [([], 2), (["monsters.adult.supply=1"], 1)])
def test_the_attacker_that_gains_most_eats(settings, eater):
    game = at("attacks", {"doc": "c1"}, "adult c1, baby c1", settings=settings)
    assert decide(game, Attacks()).eaters == {"doc": eater}


def test_a_written_attack_is_kept_and_backed_up():
    game = at("attacks", {"doc": "c1", "engineer": "c1"}, "baby c1, baby c1")
    assert decide(game, Attacks(eaters={"engineer": 1})) == Attacks({1: "engineer", 2: "engineer"}, {"engineer": 1})
