import pygame
import pytest

from game.decisions import Concede, HandOver, Order
from game.pieces import Side
from tests.support.scripted import fixed, punch
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play import tabs
from znutar.window.screens import series
from znutar.window.screens.standings import rematch, standings

HANDS = {"sarge": 1, "cook": 1, "doc": 2}


def session_of(monsters="egg pool, egg c5", places=("c1", "c1", "c1")):
    session = Session.new(
        fixed(dict(zip(HANDS, places, strict=True)), monsters), Seats.of(names=["Ann", "Bo"]), 1, [6] * 30
    )
    for crew, player in HANDS.items():
        session.submit(session.everyone(), HandOver(crew, player))
    return session


@pytest.fixture
def table(game):
    return game.open(session_of())


def from_players_menu(game, *choices):
    game.press("Menu")
    for choice in ("Players", *choices):
        game.choose(choice)
    game.frame()


def test_undo_stops_at_your_own_orders(table):
    planner = table.scene.planner
    planner.give({"sarge": Order(move="c2")})
    table.press("finish")
    planner.give({"doc": Order(move="c2")})
    table.key("z", "z")
    assert (list(planner.draft.orders), table.session.planning.ready, planner.seat) == (["sarge"], (1,), 2)
    table.key("y")
    table.press("seat:1")
    table.key("z")
    assert list(planner.draft.orders) == ["doc"]


def test_on_your_go_friends_recede_and_their_plans_can_be_read(table):
    table.scene.planner.give({"sarge": Order(move="c2")})
    table.press("finish")
    assert {token.art for token in table.scene.marks.badged if token.recedes} == {"sarge", "cook"}
    assert [row[:2] for row in table.scene.planner.rows()[-2:]] == [("Ann's plan", ""), ("Sarge", "Move to Spine 2")]


def test_ready_warns_only_of_your_own_crew(game):
    planner = game.open(session_of("egg c1")).scene.planner
    planner.ready()
    assert planner.cautions() == ["Doc could attack, but will not."]


def test_together_anyone_is_ordered_and_one_press_ends_the_turn(table):
    table.app.configure(shared_orders=True)
    table.frame()
    table.scene.planner.give({"doc": Order(move="c2"), "sarge": Order(move="c2")})
    table.press("finish")
    table.settle()
    assert [table.session.view.crew[crew].area for crew in ("doc", "sarge")] == ["c2", "c2"]


def test_a_kill_is_credited_by_name(game):
    game.open(session_of("egg c1, egg pool")).scene.planner.give({"sarge": punch(1)})
    game.submit(game.session.draft)
    game.settle()
    controller = game.scene.controller
    log = tabs.log(controller.additions.presenter, controller.events, game.session.view, game.session.dealt)
    assert ("Egg 1 is killed by Sarge.", "Ann +5") in [row[:2] for row in log]
    assert "Ann +5" in [row.detail for row in game.scene.recap]


def test_a_player_leaves_and_comes_back(table):
    from_players_menu(table, "Ann", "Leave for now")
    assert table.scene.planner.seats == [2]
    table.press("seat:1")
    table.choose("Come back")
    table.frame()
    assert table.scene.planner.seats == [1, 2]


def test_a_latecomer_is_given_a_seat_and_a_crew_member(table):
    from_players_menu(table, "Join")
    table.type("bo")
    table.key(pygame.K_RETURN)
    assert (table.dialog, table.toast[:11]) == ("Join the game", "Two players")
    table.type("b")
    table.key(pygame.K_RETURN)
    table.settle()
    assert table.dialog == "bob has no crew"
    table.choose("Cook")
    table.settle()
    assert Session.open(table.scene.controller.path).view.crew_of(3) == ["cook"]
    assert table.scene.planner.seats == [1, 2, 3]


def test_a_crew_member_is_handed_over_from_the_menu(table):
    from_players_menu(table, "Ann", "Cook", "Bo")
    assert set(table.session.view.crew_of(2)) == {"cook", "doc"}


def test_whoever_loses_his_last_crew_member_gives_orders_in_the_same_turn(game):
    game.open(session_of("adult c1", ("pool", "pool", "c1"))).submit(game.session.draft)
    game.settle()
    assert game.dialog == "Bo has no crew left"
    game.choose("Cook")
    game.settle()
    assert (game.session.view.turn, game.scene.planner.squad) == (2, ["cook"])


def test_the_ai_can_be_told_to_finish_and_to_stop(table):
    table.scene.controller.let_ai_finish()
    table.scene.controller.paused = True
    table.key("o")
    table.press("Take back")
    table.settle()
    assert table.session.seats == session_of().seats


def test_a_rematch_undoes_every_stand_in_and_starts_a_series():
    session = session_of()
    session.cover(1)
    session.cover(None, "human", 2)
    session.submit(session.everyone(), Concede(Side.MONSTERS))
    second = rematch(session)
    second.add_seat("Cy")
    assert second.seats.ids(human=True) == [1, 2, 3]
    headings, lines = series.table(standings(second))
    assert headings == ["Game 1", "Game 2", "Crowns", "In all"]
    assert {it.seat.name: (figures[0], figures[2]) for it, figures in lines} == {
        "Ann": (str(standings(session)[0].score), "1"),
        "Bo": (str(standings(session)[1].score), "0"),
        "Cy": ("-", "0"),
    }
