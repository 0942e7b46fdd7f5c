import pytest

from game.decisions import Growth
from game.engine.events import Stunted
from game.pieces import Stage
from tests.support.scripted import position, use


def grown(monsters, stage, *settings):
    return position({"doc": "c1"}, monsters, first="monsters", settings=settings).play(Growth(Stage(stage)))


def shrunk(monsters, *settings):
    game = position({"doc": "c1"}, monsters, holding={"doc": "pistol"}, effects={"pistol": "shrink"}, settings=settings)
    return game.orders(doc=use(1))


@pytest.mark.parametrize(("before", "after"), [("egg", "baby"), ("fragment", "baby"), ("baby", "adult")])
def test_a_monster_grows_one_stage_and_keeps_its_number(before, after):
    assert grown(f"{before} lab", before).stages == {1: after}


def test_an_adult_grows_by_laying_an_egg_in_its_area():
    game = grown("adult lab", "adult")
    assert (game.stages, game.area(2)) == ({1: "adult", 2: "egg"}, "lab")


@pytest.mark.parametrize(("before", "after"), [("adult", "baby"), ("baby", "egg"), ("fragment", "egg")])
def test_a_monster_shrinks_one_stage_and_keeps_its_number(before, after):
    assert shrunk(f"{before} c2").stages == {1: after}


def test_an_egg_that_shrinks_dies():
    assert shrunk("egg c2, egg lab").stages == {2: "egg"}


def test_growth_with_no_counter_free_does_not_happen_and_low_numbers_come_first():
    game = grown("fragment lab, egg lab, fragment lab, baby lab", "egg", "monsters.baby.supply=3")
    assert game.stages == {1: "baby", 2: "baby", 3: "fragment", 4: "baby"}
    assert [event.monster.number for event in game.told(Stunted)] == [3]


def test_an_adult_lays_no_egg_with_no_counter_free():
    assert grown("adult lab, egg lab", "adult", "monsters.egg.supply=1").stages == {1: "adult", 2: "egg"}


def test_a_monster_that_shrinks_with_no_counter_free_dies():
    assert shrunk("adult c2, baby lab", "monsters.baby.supply=1").stages == {2: "baby"}


def test_a_dead_monsters_number_is_not_used_again():
    game = position({"doc": "c1"}, "adult lab, egg c1", holding={"doc": "torch"}, effects={"torch": "shrink"})
    assert game.orders(doc=use(2)).play(Growth()).stages == {1: "adult", 3: "egg"}
