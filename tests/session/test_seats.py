import pytest

import levels
from game.decisions import HandOver
from userinput.errors import InputError
from znutar.session import Session
from znutar.storage.seats import HUMAN, Seats


def table(*names):
    session = Session.new(levels.load(), Seats.of(names=names), 1)
    session.advance()
    return session


def play_turn(session):
    session.submit(session.everyone(), session.draft)
    session.advance()


def test_the_first_player_moves_on_every_turn():
    session, orders = table("Ann", "Bo", "Cy"), []
    for _ in range(3):
        play_turn(session)
        orders.append(session.deciding_people())
    assert orders == [[1, 2, 3], [2, 3, 1], [3, 1, 2]]


def test_a_latecomer_and_a_cover_outlast_undo_and_a_save(tmp_path):
    session = table("Ann", "Bo")
    play_turn(session)
    play_turn(session)
    assert session.add_seat(" Cy ") == 3
    session.cover(1)
    session.undo()
    crew = session.view.crew_of(2)[0]
    session.submit(session.sender(2), HandOver(crew, 3))
    session.save(tmp_path / "game.json")
    opened = Session.open(tmp_path / "game.json")
    assert (opened.seats.names, opened.seats.away(), opened.view.crew_of(3)) == (["Ann", "Bo", "Cy"], [1], [crew])
    opened.give_back(1)
    assert opened.seats.player(1) == table("Ann").seats.player(1)


@pytest.mark.parametrize(("names", "name", "why"), [("AB", "a", "two players"), ("ABCDEFG", "H", "full")])
def test_a_refused_latecomer_changes_nothing(names, name, why):
    session = table(*names)
    before = session.record()
    with pytest.raises(InputError, match=why):
        session.add_seat(name)
    assert session.record() == before


def test_a_seat_can_take_a_new_name_but_not_a_friends():
    session = table("Ann", "Bo")
    session.reseat(2, HUMAN, name="Cy")
    with pytest.raises(InputError, match="two players"):
        session.reseat(2, HUMAN, name="ann")
    assert session.seats.names == ["Ann", "Cy"]


def test_whoever_is_handed_a_crew_member_is_no_longer_ready():
    session = table("Ann", "Bo", "Cy")
    session.set_ready(session.sender(1, 2), True)
    session.submit(session.sender(3), HandOver(session.view.crew_of(3)[0], 1))
    assert session.planning.ready == (2,)
