"""The boats, the countdown and the points."""

import pytest

from game.decisions import Order, Orders, SelfDestruct
from game.engine.events import CrewDied
from game.forecast.cautions import cautions
from game.model import endings
from game.model.endings import Result
from game.modules.classic.boats import passengers
from game.modules.classic.ending import MONSTERS_ON_POINTS
from game.modules.classic.events import BoatRecalled, Launched, PointsCounted, ShipBlewUp
from game.modules.classic.state import state_of
from game.rules.ending import crew_scores, scores
from tests.support.boxed import board, boxed, boxed_rules, launch
from tests.support.scripted import punch

DESTRUCT = Order(action=SelfDestruct())
NO_VOYAGE = ["classic.voyage=false"]


def test_a_boat_takes_those_who_have_boarded_and_leaves_once():
    crew = {"captain": "cockboat", "doc": "scout", "cook": "scout"}
    game = boxed(crew, holding={"doc": "knife"}).orders(doc=board("scout")).monsters_turn()
    game.orders(captain=launch("scout", move="scout"))
    assert game.told(Launched) == [Launched("scout", ("captain", "doc"), "scout")]
    assert (list(game.view.crew), game.floor("scout"), game.told(CrewDied)) == (["cook"], ["knife"], [])
    game.monsters_turn()
    assert game.refusal(cook=launch("scout")) == "the Scout has already left"
    assert game.refusal(doc=Order()) == "Doc has left the ship"
    assert crew_scores(game.view)["doc"] == 21
    assert scores(game.view) == {1: 27 + 11 + 21 + 30}


def test_seats_are_limited_but_not_for_the_robot_and_the_mascot():
    game = boxed(dict.fromkeys(["captain", "doc", "cook", "robot", "mascot"], "scout"))
    assert "seats only 2" in game.refusal(captain=launch("scout"), doc=board("scout"), cook=board("scout"))
    assert "cannot pilot" in game.refusal(robot=launch("scout"))
    assert "cannot pilot" in game.refusal(mascot=launch("scout"))
    assert "must be in Saucer Bay" in game.refusal(doc=board("saucer"))
    game.orders(**dict.fromkeys(["captain", "doc", "robot", "mascot"], board("scout"))).monsters_turn()
    assert "seats only 2" in game.refusal(cook=launch("scout"))
    assert list(game.orders(doc=launch("scout")).view.crew) == ["cook"]


def test_leaving_the_bay_gives_up_the_seat():
    game = boxed({"doc": "scout"}).orders(doc=board("scout")).monsters_turn()
    assert passengers(game.view, "scout") == ["doc"]
    game.orders(doc=Order(move="cockboat")).monsters_turn().orders(doc=Order(move="scout"))
    assert passengers(game.view, "scout") == []


def test_the_ship_blows_up_at_the_end_of_the_third_turn_after():
    game = boxed({"captain": "bridge2"}, rules={"countdown": 3})
    assert "end of turn 4" in cautions(game.view, Orders({"captain": DESTRUCT}))[0].text
    game.orders(captain=DESTRUCT)
    for left in (3, 2, 1):
        assert (state_of(game.view).countdown, game.view.ending) == (left, None)
        assert "already counting" in game.monsters_turn().refusal(captain=DESTRUCT)
        game.orders()
    assert game.told(ShipBlewUp) == [ShipBlewUp(("captain",))]
    assert (game.view.turn, game.view.ending, game.view.crew) == (4, endings.SELF_DESTRUCT, {})


def test_a_boat_can_leave_in_the_last_turn():
    crew = {"captain": "bridge2", "sarge": "scout", "cook": "scout"}
    game = boxed(crew, settings=[*NO_VOYAGE, "classic.countdown=1"]).orders(captain=DESTRUCT).monsters_turn()
    game.orders(sarge=launch("scout"), cook=board("scout"))
    assert game.told(PointsCounted) == [PointsCounted(42, 55.5)]
    assert (game.view.survivors(), game.view.ending) == (["sarge", "cook"], MONSTERS_ON_POINTS)


def test_an_abandoned_ship_still_blows_up():
    game = boxed({"captain": "bridge2"}, settings=[*NO_VOYAGE, "crew.captain.move=9", "crew.captain.con=56"])
    game.orders(captain=DESTRUCT).monsters_turn().orders(captain=launch("scout", move="scout"))
    assert (game.told(ShipBlewUp), game.view.result) == ([ShipBlewUp(())], Result.CREW)


@pytest.mark.parametrize(("con", "result"), [(110, Result.MONSTERS), (111, Result.DRAW), (112, Result.CREW)])
def test_the_higher_score_wins(con, result):
    game = boxed(dict.fromkeys(["doc", "robot", "mascot"], "scout"), settings=[*NO_VOYAGE, f"crew.doc.con={con}"])
    game.orders(doc=launch("scout"), robot=board("scout"), mascot=board("scout"))
    assert (game.told(PointsCounted), game.view.result) == ([PointsCounted(con, 111)], result)


def test_the_last_kill_stops_the_countdown_and_recalls_the_boats():
    game = boxed({"captain": "bridge2", "doc": "scout"}, "egg mess")
    game.orders(captain=DESTRUCT, doc=launch("scout")).monsters_turn()
    game.orders(dice=[6, 6, 6], captain=punch(1, move="mess"))
    assert game.told(BoatRecalled) == [BoatRecalled("scout", ("doc",))]
    assert (game.told(PointsCounted), game.view.ending) == ([PointsCounted(38, 0)], endings.MONSTERS_DEAD)
    assert state_of(game.view).countdown is None


def test_points_alone_make_the_self_destruct_a_loss():
    game = boxed({"captain": "bridge2"}, rules={"points": boxed_rules()["points"]}).orders(captain=DESTRUCT)
    assert (game.told(PointsCounted), game.view.result) == ([PointsCounted(0, 55.5)], Result.MONSTERS)


def test_boats_alone_save_lives_but_not_the_ship():
    game = boxed({"doc": "scout"}, rules={"boats": boxed_rules()["boats"]}).orders(doc=launch("scout"))
    assert (game.view.survivors(), game.view.ending) == (["doc"], endings.CREW_DEAD)
