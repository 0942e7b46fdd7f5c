from concurrent.futures import Future

import pygame
import pytest

from game.decisions import Order
from game.pieces import Side
from tests.review.test_review import LAST_CHANCE, cornered
from tests.support.screens import bots_game, keep
from znutar.session import Session, autosave
from znutar.window.play.scene import PlayScene
from znutar.window.screens.end import EndScene
from znutar.window.screens.replay import ReplayScene


@pytest.fixture
def end(window):
    window.app.push(scene := EndScene(window.app, bots_game(conceding=Side.MONSTERS), print))
    return scene


def test_a_turning_point_and_the_graph_lead_to_the_replay(window, end, written):
    window.wait_for(lambda: end.reviewer.done)
    assert any("% luck" in line for line in written)
    assert not end.busy
    window.press("turning point 1")
    assert window.scene.cursor.place == end.reviewer.turning_points[0] - 1
    window.press("Back")
    window.click(end.ui.controls["graph"].rect.move(-2, 0).midright)
    assert window.scene.cursor.place == window.scene.cursor.last


def test_the_graph_waits_for_no_worker_and_a_failure_is_told(window, monkeypatch, written):
    answer = Future()
    monkeypatch.setattr(window.app.thinker, "start", lambda job: answer)
    window.app.push(end := EndScene(window.app, bots_game(conceding=Side.MONSTERS), print))
    window.wait_for(lambda: not end.busy)
    assert end.reviewer.has_curve
    assert "turning point 1" in end.ui.controls
    answer.set_exception(RuntimeError("the worker died"))
    window.frame()
    assert "This could not be worked out." in written
    assert not end.busy


def test_a_better_plan_is_shown_in_the_replay(window, written):
    window.app.review_think = 0.05
    window.app.push(replay := ReplayScene(window.app, cornered("kill99", Order(), *LAST_CHANCE)))
    window.wait_for(lambda: replay.reviewer.done)
    window.key(pygame.K_b)
    assert "Instead of what was played" in written


def test_play_from_here_has_its_own_autosave(window):
    path = keep(old := bots_game(conceding=Side.CREW), "game")
    saved = path.read_bytes()
    window.presses("More", "Replay", "saves:0", "end", "Play from here")
    assert "game is over here" in window.toast
    window.scene.cursor.seek(3)
    window.frame()
    window.press("Play from here")
    assert isinstance(window.scene, PlayScene)
    own = window.scene.controller.path
    window.app.pop()
    assert autosave.is_autosave(own)
    assert Session.open(own).history == old.history[:4]
    assert path.read_bytes() == saved
