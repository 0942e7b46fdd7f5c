"""The boxed game in letters, reports and saves."""

import json

import pytest

import levels
from game.decisions import Answer
from game.modules.classic.events import CountdownTicked
from tests.support.boxed import boxed_start
from userinput.errors import InputError
from znutar.mail import report, templates
from znutar.mail.letter import Letter
from znutar.mail.posted_turn import PostedTurn
from znutar.modules import presenter_of, vocabulary_of
from znutar.session.loop import Session
from znutar.storage import save
from znutar.storage.seats import Seat, Seats
from znutar.text import position


def session_of(source, loaded=(), players=("Ann",)) -> Session:
    seats = Seats(tuple(Seat(name, "human") for name in players), Seat("GM", "human"))
    return Session.new(source, seats, seed=1, loaded=loaded)


def post(session: Session, text: str) -> str:
    PostedTurn(presenter_of(session.view.level), vocabulary_of(session.view.level), session, [Letter.of(text)]).play()
    return report.report(presenter_of(session.view.level), session.view, session.seats, session.recent_events(), None)


def adrift(**more) -> Session:
    session = session_of(boxed_start({"doc": "cockboat", "cook": "scout"}), **more)
    post(session, "Doc: move to Scout Bay and launch\nCook: board the scout")
    return session


def test_the_set_up_is_played_by_letter():
    session = session_of(levels.load("classic"))
    assert "any area that has room" in post(session, "Sarge: start mess")
    text = post(session, "place adult c4")
    assert "Discovery: up to 2" in text
    assert "If nobody does, " in text
    with pytest.raises(InputError, match="grabs or drops"):
        post(session, "Sarge: grab zgwortz, move c4")
    assert "Sarge finds something green in Spine 4." in post(session, "Sarge: move c4, punch Adult 1")


def test_reports_show_boats_countdown_and_points():
    session = session_of(boxed_start({"captain": "bridge2", "doc": "scout", "cook": "saucer"}))
    text = post(session, "Captain: self-destruct\nDoc: launch\nCook: board saucer")
    for line in (
        "Scout: launched, with Doc",
        "Saucer: in Saucer Bay, 4 seats, with Cook",
        "blows up at the end of turn 4",
        "Points at stake: crew 59, monsters 55.5",
        "3 crew left",
    ):
        assert line in text
    shown = json.loads(
        json.dumps(position.position(presenter_of(session.view.level), session.view, session.seats, None))
    )
    assert (shown["countdown"], shown["points"]) == (3, {"crew": 59, "monsters": 55.5})
    assert shown["boats"]["scout"] == {"bay": "scout", "seats": 2, "state": "launched", "crew": ["doc"]}
    post(session, "")
    for letter, fault in {
        "Doc: stay": "has left",
        "Cook: board sorcer": "Saucer",
        "Captain: launch": "no boat",
    }.items():
        with pytest.raises(InputError, match=fault):
            post(session, letter)


def test_the_players_steer_by_letter():
    session = adrift(loaded=[1, 1, 4, 6, 1, 6])
    assert PostedTurn(presenter_of(session.view.level), vocabulary_of(session.view.level), session, []).owing() == [1]
    with pytest.raises(InputError, match="`course: home` or `course: planet`"):
        post(session, "course: fight")
    text = post(session, "Hi,\nThanks for the report\ncourse: planet")
    assert "step 4: Hostile natives" in text
    assert "course: fight" in text
    template = templates.template(presenter_of(session.view.level), session.view, session.seats, 1)
    assert PostedTurn(
        presenter_of(session.view.level), vocabulary_of(session.view.level), session, [Letter.of(template)]
    ).draft == Answer("fight")
    assert "The Scout gets home, with Doc and Cook aboard." in post(session, template)


def test_the_stand_in_steers_for_a_missing_player(tmp_path, monkeypatch):
    (tmp_path / "helm.py").write_text(
        "from game.decisions import Answer\n"
        "class Home:\n"
        "    def complete(self, view, draft, crew, dice): return Answer('home')\n"
        "class Planet:\n"
        "    def complete(self, view, draft, crew, dice): return Answer('planet')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for course in ("home", "planet"):
        steered, written = adrift(), adrift()
        PostedTurn(presenter_of(steered.view.level), vocabulary_of(steered.view.level), steered, []).play(
            f"helm:{course.title()}"
        )
        post(written, f"course: {course}")
        assert steered.recent_events() == written.recent_events()


def test_only_the_pilots_player_steers():
    session = adrift(players=("Ann", "Bob"))
    other = session.seats.player(3 - session.view.owners["doc"]).name
    with pytest.raises(InputError, match="Doc chooses"):
        post(session, f"player: {other}\ncourse: home")


def test_the_gms_last_meal_leaves_the_choice_to_the_players():
    session = session_of(boxed_start({"doc": "scout", "medic": "c2"}, "adult c2"), loaded=[6] * 4)
    post(session, "Doc: launch")
    assert "course: home" in post(session, "Adult 1: attack Medic")


def test_a_voyage_is_saved_half_way(tmp_path):
    session = adrift()
    session.save(tmp_path / "game.json")
    assert post(Session.open(tmp_path / "game.json"), "course: home") == post(session, "course: home")
    session.save(tmp_path / "game.json")
    assert Session.open(tmp_path / "game.json").view.sections == session.view.sections


@pytest.mark.parametrize(
    ("change", "flaw"),
    [
        ({"flights": {"raft": {"crew": ["doc"]}}}, "a boat that"),
        ({"flights": {"scout": {"crew": ["doc"], "step": 99}}}, "a step that"),
        ({"flights": {"scout": {"crew": ["doc"], "step": 2}}}, "a choice that"),
        ({"flights": {"scout": {"crew": ["doc", "sarge"]}}}, "cannot be in it"),
        ({"countdown": 9}, "countdown"),
    ],
)
def test_an_impossible_log_is_refused_at_loading(tmp_path, change, flaw):
    data = json.loads(save.encode(adrift().record()))
    data["history"][-1]["position"]["sections"]["classic"] |= change
    (tmp_path / "game.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=flaw):
        Session.open(tmp_path / "game.json")


def test_the_last_tick_of_the_countdown_has_no_turns_to_go():
    level = levels.load("classic").level
    said = [presenter_of(level).sentence(CountdownTicked(turns)) for turns in (1, 0)]
    assert said == ["The self-destruct counts down: 1 turn to go.", "The countdown ends."]


def test_boats_left_in_their_bays_go_with_the_ship():
    session = session_of(boxed_start({"captain": "bridge2", "doc": "scout"}))
    post(session, "Doc: launch\nCaptain: self-destruct")
    while not (data := position.position(presenter_of(session.view.level), session.view, session.seats, None))[
        "blown_up"
    ]:
        text = post(session, "")
    assert [boat["state"] for boat in data["boats"].values()] == ["launched", "lost", "lost"]
    assert "Saucer: lost" in text
