import os

import pygame

from game import machine
from tests.support.screens import bots_game, keep
from znutar.session import Consultation
from znutar.window.screens.title import TitleScene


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
    window.press("Load")
    assert [row.text for row in window.scene.rows] == ["b", "a", "c"]
    window.press("saves:2")
    window.wait_for(lambda: window.session.view.decisions > 3)
    assert path.read_bytes() == before


def test_a_damaged_save_offers_the_previous_one(window):
    keep(bots_game(2, names=["Earlier"]), "game")
    keep(bots_game(2, names=["Later"]), "game").write_text("{")
    window.presses("Load", "saves:0")
    assert "breaks off" in window.scene.rows[0].text
    window.press("Open the previous save")
    assert window.session.seats.player(1).name == "Earlier"


def test_a_custom_bot_in_a_save_is_never_imported(window, tmp_path, monkeypatch):
    (tmp_path / "stowaway.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    monkeypatch.syspath_prepend(tmp_path)
    session = bots_game(2)
    session.reseat(None, "stowaway:make")
    keep(session, "game")
    window.presses("Load", "saves:0", "Use the built-in AI")
    window.wait_for(lambda: window.session.view.decisions > 4)
    assert window.session.seats.monsters.who == "heuristic"
    assert not (tmp_path / "ran").exists()


def test_a_replay_steps_scrubs_and_plays_without_a_rule_or_a_bot(window, monkeypatch):
    keep(session := bots_game(), "game")
    monkeypatch.delattr(machine, "step")
    monkeypatch.delattr(Consultation, "run")
    window.presses("Replay", "saves:0", "next")
    reel, track = window.scene.reel, window.scene.ui.controls["timeline"].rect
    window.key(pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT)
    assert reel.view.snapshot() == session.history[2].position
    window.post(pygame.MOUSEBUTTONDOWN, pos=track.midleft, button=pygame.BUTTON_LEFT)
    window.frame()
    assert reel.place == 0
    window.post(pygame.MOUSEMOTION, pos=track.move(50, 0).midright, rel=(0, 0), buttons=(1, 0, 0))
    window.frame()
    assert reel.place == reel.last
    window.key(pygame.K_SPACE)
    assert reel.playing
    window.wait_for(lambda: not reel.playing)
    assert reel.view.snapshot() == session.view.snapshot()
    assert reel.events == [event for half in session.history for event in half.events]
