import os

import pygame
import pytest

from game import machine
from game.decisions import Order, Orders
from game.pieces import Side
from tests.support.screens import bots_game, keep
from tests.support.table import submit, table
from znutar.session import Consultation, Session
from znutar.session.autosave import saves_folder
from znutar.storage import files
from znutar.storage.contents import Planning
from znutar.window.screens import game
from znutar.window.screens.load import latest_autosave, newest_first
from znutar.window.screens.title import TitleScene
from znutar.window.toolkit import notices


def test_continue_says_what_it_is_and_goes_on_from_there(window):
    assert "Continue" not in window.scene.ui.controls
    window.presses("New game", "Start")
    window.wait_for(lambda: window.scene.planner)
    left = window.session.view.snapshot()
    window.press("Menu")
    window.choose("Back to the title")
    assert isinstance(window.scene, TitleScene)
    assert "The Znutar" in window.scene.autosave
    window.press("Continue")
    assert window.session.view.snapshot() == left


def test_saves_are_listed_newest_first_and_playing_leaves_them_alone(window):
    for name, written in (("a", 200), ("b", 300), ("c", 100)):
        os.utime(path := keep(bots_game(2), name), (written, written))
    before = path.read_bytes()
    window.presses("More", "Load")
    assert [row.text for row in window.scene.rows] == ["b", "a", "c"]
    window.press("saves:2")
    window.wait_for(lambda: window.session.view.decisions > 3)
    assert path.read_bytes() == before


def test_a_damaged_save_offers_the_previous_one(window):
    keep(bots_game(2, names=["Earlier"]), "game")
    keep(bots_game(2, names=["Later"]), "game").write_text("{")
    window.presses("More", "Load", "saves:0")
    assert "breaks off" in window.scene.rows[0].text
    window.press("Open the previous save")
    assert window.session.seats.player(1).name == "Earlier"


def test_a_custom_bot_in_a_save_is_never_imported(window, tmp_path, monkeypatch):
    (tmp_path / "stowaway.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    session = bots_game(2)
    session.reseat(None, "stowaway:make")
    keep(session, "game")
    window.presses("More", "Load", "saves:0", "Use the built-in AI")
    window.wait_for(lambda: window.session.view.decisions > 4)
    assert window.session.seats.monsters.who == "heuristic"
    assert not (tmp_path / "ran").exists()


def test_a_replay_steps_scrubs_and_plays_without_a_rule_or_a_bot(window, monkeypatch):
    keep(session := bots_game(), "game")
    monkeypatch.delattr(machine, "step")
    monkeypatch.delattr(Consultation, "run")
    window.presses("More", "Replay", "saves:0", "next")
    cursor, track = window.scene.cursor, window.scene.ui.controls["timeline"].rect
    window.key(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert cursor.view.snapshot() == session.history[2].position
    window.post(pygame.MOUSEBUTTONDOWN, pos=track.midleft, button=pygame.BUTTON_LEFT)
    window.frame()
    assert cursor.place == 0
    window.post(pygame.MOUSEMOTION, pos=track.move(50, 0).midright, rel=(0, 0), buttons=(1, 0, 0))
    window.frame()
    assert cursor.place == cursor.last
    window.key(pygame.K_SPACE)
    assert cursor.playing
    window.wait_for(lambda: not cursor.playing)
    assert cursor.view.snapshot() == session.view.snapshot()
    assert cursor.events == [event for half in session.history for event in half.events]


def stored():
    return {path.name: path.read_bytes() for path in saves_folder().glob("*.json*")}


def play_a_new_game(window):
    window.presses("New game", "Start")
    window.wait_for(lambda: window.scene.planner)
    played = window.session
    window.press("Menu")
    window.choose("Back to the title")
    return played


@pytest.mark.parametrize("damaged", [False, True])
def test_a_new_game_touches_no_earlier_game_and_continue_opens_the_latest(window, damaged):
    keep(bots_game(2), "autosave")
    old = keep(bots_game(3, conceding=Side.CREW), "autosave")
    if damaged:
        old.write_text("{")
    before = stored()
    first, second = play_a_new_game(window), play_a_new_game(window)
    assert before.items() <= stored().items()
    assert [Session.open(save.path).history for save in newest_first()[:2]] == [second.history, first.history]
    window.press("Continue")
    assert window.session.history == second.history
    assert window.scene.controller.path == newest_first()[0].path


def test_a_window_left_open_keeps_both_its_game_and_the_one_played_by_mail(window, tmp_path):
    table({"doc": "c1"}, "egg lab").save(path := tmp_path / "game.json")
    game.begin(window.app, Session.open(path), path)
    by_mail = Session.open(path)
    submit(by_mail, Orders({"doc": Order(move="c2")}))
    by_mail.save(path)
    mailed = path.read_bytes(), files.previous(path).read_bytes()
    window.scene.controller.autosave()
    assert not saves_folder().exists(), "a window that has played nothing has nothing to keep"
    window.scene.controller.submit(window.session.everyone(), Orders({"doc": Order(move="c3")}))
    assert (path.read_bytes(), files.previous(path).read_bytes()) == mailed
    assert "Both games are kept" in window.toast
    assert Session.open(latest_autosave().path).view.crew["doc"].area == "c3"


def test_a_game_whose_file_cannot_be_written_is_kept_elsewhere_on_closing(window, tmp_path):
    game.begin(window.app, session := bots_game(2), tmp_path / "gone" / "game.json")
    window.app.quit()
    assert Session.open(latest_autosave().path).history == session.history


def test_a_dropped_draft_is_announced_in_the_window(window):
    session = table({"doc": "c1"}, "egg lab")
    session._planning = Planning(Orders({"doc": Order(move="engine")}))
    keep(session, "game")
    notices.collect()
    window.presses("More", "Load", "saves:0")
    window.frame()
    assert "draft orders were dropped" in window.toast
    assert window.session.draft == Orders()
