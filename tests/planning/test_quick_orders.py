"""Orders at a stroke, the command list, and what the planners say of danger."""

import pytest

import levels
from game.decisions import Order, Orders, Use
from game.engine import events
from game.forecast import danger, odds
from game.model.effects import Effect
from game.pieces import ADULT, BABY, Monster
from tests.support.scripted import punch
from tests.support.table import table
from userinput.errors import InputError
from znutar.modules import presenter_of
from znutar.planning import PLANNERS
from znutar.planning.recap import recap
from znutar.session import Session
from znutar.session.forecaster import Forecaster
from znutar.session.odds import advised
from znutar.storage.seats import Seats


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    for module in (odds, danger):
        monkeypatch.setattr(module, "TOLERANCE", 0.15)


def planner_of(game):
    return PLANNERS[type(game.draft)](presenter_of(game.view.level), game, Forecaster(inline=True))


def pieces(planner, *keys):
    found = [token for token in planner.marks().badged if token.key in keys]
    return found[0].area, found


def row(planner, text):
    return next(row for row in planner.rows() if row.text.startswith(text))


def test_one_click_sends_just_enough_to_finish_a_monster():
    planner = planner_of(table(dict.fromkeys(("captain", "sarge", "doc", "cook"), "c1"), "egg c1, baby c2"))
    planner.click(*pieces(planner, ("monster", 2)))
    assert planner.draft.orders.keys() == {"captain", "sarge"}
    assert planner.marks().odds["monster", 2].kill > 0.9
    with pytest.raises(InputError, match="as good as dead"):
        planner.click(*pieces(planner, ("monster", 2)))
    planner.undo()
    assert planner.draft == Orders()


def test_finishing_calls_nobody_away_while_those_on_the_spot_would_do():
    planner = planner_of(table({"sarge": "c1", "doc": "c2", "cook": "c2", "medic": "c2"}, "egg c2, adult c1"))
    planner.attack(1)
    assert planner.draft.orders and not any(order.move for order in planner.draft.orders.values())


def test_finishing_takes_a_proven_weapon_but_never_a_gamble_or_an_order_already_given():
    crew = {"doc": "bridge1", "cook": "bridge1", "sarge": "bridge1", "medic": "bridge1"}
    known = {"effects": {"pistol": "kill9"}, "known": ["pistol"], "holding": {"cook": "knife"}}
    planner = planner_of(table(crew, "adult bridge1", **known))
    planner.give({"sarge": Order()})
    planner.attack(1)
    assert list(planner.draft.orders.values()) == [Order(), Order(grab="pistol", action=Use(1))]
    assert sum(token.art == "pistol" and token.area == "bridge1" for token in planner.marks().tokens) == 0


def test_those_without_orders_fall_back_out_of_reach():
    planner = planner_of(table({"sarge": "c3", "doc": "c3", "cook": "c3"}, "adult c3"))
    planner.give({"sarge": punch(1)})
    planner.fall_back(planner.to_fall_back("c3"))
    assert planner.order("sarge") == punch(1)
    assert planner.order("doc").move and planner.order("cook").move
    assert planner.marks().danger.value.dies.keys() <= {"sarge"}
    assert planner.to_fall_back("c3") == ["sarge"]


def test_nobody_falls_back_into_a_dead_end_when_another_area_is_as_safe():
    planner = planner_of(table({"engineer": "s2"}, "adult s2, adult s2, adult s2"))
    planner.fall_back(["engineer"])
    assert len(planner.view.level.ship.neighbours[planner.order("engineer").move]) > 1


def test_a_group_leaves_alone_those_who_have_orders():
    planner = planner_of(table({"sarge": "c1", "doc": "c1", "cook": "c1"}, "egg c1"))
    planner.give({"sarge": punch(1)})
    planner.select(["doc"])
    planner.select_group()
    planner.go_to("c2")
    assert planner.draft.orders == {"sarge": punch(1), "doc": Order(move="c2"), "cook": Order(move="c2")}


def test_pointing_tells_his_danger_there_and_changes_nothing():
    planner = planner_of(table({"doc": "c3", "robot": "engine"}, "adult sensor1, adult sensor1"))
    planner.select(["doc"])
    near, far = (planner.preview(area, ()).lines[0] for area in ("c1", "c5"))
    assert (near.text, near.note in (">99%", "99%", "98%"), far.note) == ("Danger to Doc in Spine 1", True, "0%")
    assert planner.marks().risks["c1"] > 0.9 and planner.draft == Orders()


def test_aiming_fuel_shows_what_it_fills_and_who_is_in_it():
    planner = planner_of(table({"doc": "galley", "cook": "c1"}, "adult c3", holding={"doc": "fuel"}))
    planner.select(["doc"])
    preview = planner.preview(*pieces(planner, ("monster", 1)))
    assert set(preview.blasts[0].areas) == set(planner.view.level.ship.section["c3"])
    assert preview.blasts[0].caught == [("crew", "cook")]
    assert "Catches Cook" in [line.text for line in preview.lines]
    assert any("Catches Cook" in row.detail for row in planner.rows())
    planner.attack(1)
    assert pieces(planner, ("crew", "cook"))[1][0].badge.icon == "warning"


def test_a_needless_death_is_warned_of_and_can_be_averted():
    planner = planner_of(table({"doc": "c3", "robot": "engine"}, "adult sensor1, adult c1"))
    assert planner.cautions()[0].startswith("Doc may well be eaten")
    planner.rescue()
    assert (planner.marks().danger.value.dies, planner.rescues()) == ({}, [])


def test_a_death_that_no_move_averts_is_warned_of_only_until_he_has_an_order():
    planner = planner_of(table({"doc": "sensor1"}, "adult c1, adult c1"))
    assert planner.marks().danger.value.dies["doc"] > 0.9 and planner.rescues() == []
    assert planner.cautions()[0].startswith("Doc has no order, and may well be eaten")
    planner.give({"doc": Order()})
    assert not any("eaten" in text for text in planner.cautions())


def test_choices_show_what_the_order_adds_with_the_best_first():
    crew = {"captain": "c1", "robot": "c1", "sarge": "c1"}
    planner = planner_of(table(crew, "adult c1, baby c1, baby c1, baby c1"))
    planner.give({"captain": punch(2), "robot": punch(2)})
    planner.select(["sarge"])
    choices = [(row.text, row.note) for row in planner.rows() if row.text.startswith("Punch")]
    assert choices == [("Punch Baby 3", "+38%"), ("Punch Adult 1", "+5%"), ("Punch Baby 2", "+0%")]


def test_the_roster_goes_by_fight_with_room_weapon_order_and_danger():
    planner = planner_of(table({"robot": "engine", "doc": "c1"}, "adult c1", holding={"doc": "knife"}))
    before = [row.text for row in planner.rows()[:4]]
    assert before == ["In reach of 1 Adult in Spine 1", "Doc · Knife", "Out of reach of any monster", "Leadfoot"]
    assert (row(planner, "Doc").note.endswith("%"), row(planner, "Leadfoot").note) == (True, "safe")
    planner.give({"doc": Order(move="c4")})
    assert [row.text for row in planner.rows()[:4]] == before
    assert row(planner, "Doc").detail == "Spine 1 · Move to Spine 4"


def test_a_suggestion_for_one_replaces_only_his_order_and_says_why():
    planner = planner_of(game := table({"sarge": "c1", "doc": "c1", "cook": "c1"}, "egg c1"))
    planner.give({"sarge": Order(move="c3"), "doc": Order(move="c2")})
    planner.select(["sarge"])
    planner.take_advice(game.advice(*planner.to_advise()).run())
    assert planner.draft.orders == {"sarge": punch(1), "doc": Order(move="c2")}
    planner.deselect()
    assert row(planner, "Sarge").detail.endswith("\nTo kill it before it can hatch.")
    assert "\n" not in row(planner, "Doc").detail


@pytest.mark.parametrize("system", ["standard", "stress", "rogue"])
def test_every_suggested_order_has_a_reason(system):
    game = Session.new(levels.load(settings=[f"system={system}"]), Seats.of(), 2)
    while not isinstance(game.draft, Orders):
        game.submit(game.everyone(), advised(game.view))
    planner = planner_of(game)
    planner.take_advice(game.advice(*planner.to_advise()).run())
    assert all("\n" in row.detail for row in planner.rows() if row.action)


def test_the_deployment_opens_as_the_ais():
    game = Session.new(levels.load(), Seats.of(), 3)
    game.advance()
    planner = planner_of(game)
    assert game.draft == advised(game.view) and not planner.can_undo
    assert game.draft.areas != {crew: stats.start[0] for crew, stats in game.view.level.crew.items()}


def test_a_recap_says_who_died_to_what_and_what_was_killed_and_learnt():
    happened = [
        events.Fired("doc", "fuel", "galley", "c3"),
        events.Revealed("fuel", Effect.parse("kill4"), "c3"),
        events.MonsterDied(Monster(1, BABY, "c3"), ("doc",)),
        events.CrewDied("cook", "c2"),
        events.CrewDied("medic", "sick", Monster(2, ADULT, "sick")),
    ]
    assert [row.text for row in recap(levels.load().level, happened)] == [
        "Cook was killed by Doc's Rocket Fuel in Spine 2",
        "Medic was eaten by Adult 2 in Sick Bay",
        "The crew killed 1 Baby",
        "Rocket Fuel: 4 dice to kill",
    ]


def test_a_recap_tells_of_reinforcements_but_not_of_the_outbreak():
    session = Session.new(levels.load("stowaways"), Seats.of(crew="idle", monsters="heuristic"), 1)
    session.advance()
    told = [row.text for row in recap(session.view.level, session.events_since(0))]
    assert [text for text in told if "arrived" in text] == ["1 Baby arrived"]
