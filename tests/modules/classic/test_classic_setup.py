"""The level, who deploys first, and the discovery."""

from collections import Counter

import pytest

import levels
from game import drafts
from game.decisions import Deployment, Order, Orders, Outbreak, Punch
from game.model.level import After, Placement
from game.modules.classic.ending import side_points
from game.modules.classic.events import Discovered
from game.pieces import ADULT, EGG
from game.rules.orders import Plan
from game.rules.outbreak import placement_options
from tests.support.boxed import boxed, boxed_rules
from tests.support.scripted import Game, blueprint, punch, use


def test_the_level_is_the_box():
    game = Game(levels.load("classic"))
    level = game.view.level
    options = level.options
    assert options.free_movement
    assert not (options.monsters_must_exceed or options.eggs_grow_with_fragments or options.grow_weapon_lays_egg)
    assert (len(level.cup), Counter(map(str, level.cup))["kill3"]) == (15, 2)
    assert level.weapons["gas"].after is After.RESTOCK
    assert side_points(game.view) == (307, 111)


def test_an_empty_table_changes_no_phase():
    assert Game(blueprint(classic={})).play(Outbreak(), Deployment()).view.phase == "growth"


def test_the_crew_deploy_first_and_the_monsters_take_what_is_left():
    game = Game(blueprint(["classic.crew_first=true"])).play(Deployment({"sarge": "mess"}))
    assert game.view.phase == "outbreak"
    assert "crew start in Mess Deck" in game.refusal(Outbreak((Placement(ADULT, "mess"),)))
    far_apart = Placement(ADULT, "fuel1"), Placement(ADULT, "fuel2"), Placement(EGG, "probe_launch")
    assert "one connected group" in game.refusal(Outbreak(far_apart))
    # Nobody stands in the Aft Bridge, though some could have. The Computer is cut off by the Captain's Cabin.
    options = placement_options(game.view, Outbreak())
    assert "bridge2" in options
    assert "computer" not in options
    game.play(Outbreak((Placement(ADULT, "bridge2"),)))
    areas = [monster.area for monster in game.view.monsters.values()]
    assert len(set(areas)) == len(areas) > 10
    assert not set(areas) & set(game.view.crew_by_area())


def discovering(**more):
    crew = {"captain": "c3", "sarge": "c3", "doc": "c3"}
    return boxed(crew, "adult c2, egg c4, egg fuel1", rules={"discovery": 2}, first="monsters", **more)


def test_discoverers_walk_in_and_may_punch():
    game = discovering().orders(dice=[2, 2, 1], captain=punch(2, move="c4"), sarge=Order(move="c2"))
    assert game.told(Discovered) == [Discovered("captain", "c4"), Discovered("sarge", "c2")]
    assert list(game.stages) == [1, 3]
    assert (game.view.turn, game.view.phase, game.view.orders) == (1, "growth", {})


def test_discovery_allows_nothing_else():
    game = discovering(holding={"captain": "pistol"})
    assert "bare-handed" in game.refusal(captain=use(2, move="c4"))
    assert "grabs or drops" in game.refusal(captain=Order(drop=True, move="c4"))
    assert "an area that has some" in game.refusal(doc=Order(move="n2"))
    two = Orders({"captain": Order(move="c4"), "sarge": Order(move="c4")})
    assert "only 2" in drafts.order_refusal(game.view, two, "doc", Order(move="c2"))
    assert drafts.order_refusal(game.view, two, "sarge", Order(move="c2")) is None
    assert drafts.action_options(Plan(game.view, two), "captain", Order(move="c4")) == [Punch(2)]


def test_without_a_volunteer_the_toughest_finds_the_mildest():
    assert discovering().orders().told(Discovered) == [Discovered("captain", "c4")]


def test_monsters_out_of_reach_go_undiscovered():
    game = boxed({"captain": "engine"}, rules={"discovery": 2}).orders()
    assert (game.told(Discovered), game.view.phase) == ([], "orders")


@pytest.mark.parametrize(
    ("setting", "fault"),
    [
        ("classic.robots=true", "classic.robots: unknown key"),
        ("classic.boats.scout.bay=scoot", "classic.boats.scout.bay: there is no area"),
        ("classic.countdown=-1", "must be at least 0"),
        ("classic.voyage.2.roll=[1,1,1,1,1,16]", "step 2 leads to step 16"),
        ("classic.voyage.2.roll=[2,2,2,2,2,2]", "for ever"),
        ("classic.voyage.14.choose.home=14", "for ever"),
        ("classic.voyage.2.end=home", "exactly one of"),
        ("classic.voyage.1=false", "begins at step 1"),
    ],
)
def test_a_faulty_table_is_refused(setting, fault):
    with pytest.raises(levels.InputError, match=fault):
        blueprint([setting], classic=boxed_rules())


def test_false_takes_the_whole_table_away():
    assert blueprint(["classic=false"], classic=boxed_rules()).level.modules == ()
