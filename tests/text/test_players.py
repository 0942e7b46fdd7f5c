import pytest

from game.decisions import HandOver, Order, Orders, SelfDestruct
from tests.support.scripted import fixed, punch
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.text.fates import awards, fates
from znutar.text.players import initials, score_parts


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Ann", "bo", "Дмитрий", "山田"], ["A", "B", "Д", "山"]),
        (["Ann", "Alex", "Anna", "Ann Lee"], ["AN", "AL", "AA", "A"]),
        (["Player 1", "Player 2", "Pat"], ["1", "2", "P"]),
        (["Red 2", "Blue 2", "2", "!"], ["R", "B", "2", "!"]),
    ],
)
def test_no_two_players_share_an_initial(names, expected):
    assert initials(names) == expected


def game_of(blueprint, loaded=()):
    session = Session.new(blueprint, Seats.of(names=["Ann", "Bo"]), 1, loaded)
    for crew, player in (("sarge", 1), ("doc", 2)):
        session.submit(session.everyone(), HandOver(crew, player))
    return session


def test_the_story_of_a_kill_and_a_death():
    session = game_of(fixed({"sarge": "pool", "doc": "c1"}, "egg pool, adult c1"), [6] * 30)
    session.submit(session.everyone(), Orders({"sarge": punch(1)}))
    session.advance()
    view, ends = session.view, fates(session.view, session.history)
    assert ends["sarge"] == ("Survived", True, 1)
    assert ends["doc"] == ("Turn 2: eaten by Adult 2 in Spine 1", False, 0)
    assert score_parts(view) == {1: (view.level.options.survivor_points + 21, 5), 2: (0, 0)}
    assert [it[:2] for it in awards(view, session.history)] == [("Most kills", (1,)), ("Nobody left behind", (1,))]


def test_whoever_blew_up_the_ship_is_named():
    session = game_of(fixed({"sarge": "pool", "doc": "c1", "captain": "bridge1"}, "egg c5"))
    session.submit(session.everyone(), HandOver("captain", 2))
    session.submit(session.everyone(), Orders({"captain": Order(action=SelfDestruct())}))
    assert awards(session.view, session.history)[0][:2] == ("Blew up the ship", (2,))
    assert fates(session.view, session.history)["doc"].text == "Went down with the ship"
