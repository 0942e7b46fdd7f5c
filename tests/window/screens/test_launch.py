"""The window as the command line opens it."""

import pytest

from tests.support.screens import bots_game, keep
from znutar.session import Session
from znutar.window.screens import crash
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.title import TitleScene
from znutar.window.toolkit.app import App


@pytest.fixture
def opened(monkeypatch):
    """The kinds of scene that the window opened with. It closes at once."""
    kinds = []

    def frame(app, seconds):
        kinds.extend(map(type, app.scenes))
        app.quit()

    monkeypatch.setattr(App, "frame", frame)
    return kinds


def test_no_command_opens_the_title(znutar, opened):
    assert znutar().code == 0
    assert opened == [TitleScene]


def test_replay_opens_a_save_and_leaves_it_alone(znutar, opened):
    before = (path := keep(bots_game(2), "game")).read_bytes()
    assert znutar("replay", path).code == 0
    assert opened[-1] is ReplayScene
    assert path.read_bytes() == before


def test_replay_refuses_a_missing_save_before_any_window_opens(znutar, opened):
    run = znutar("replay", "absent.json")
    assert (run.code, opened) == (2, [])
    assert "absent.json" in run.err


def test_a_crash_is_logged_and_leaves_the_last_save_as_it_was(znutar, monkeypatch):
    def frame(app, seconds):
        app.scene.controller.session.reseat(None, "random")
        raise ZeroDivisionError("a bug")

    monkeypatch.setattr(App, "frame", frame)
    run = znutar("play", path := keep(bots_game(2), "autosave"))
    assert run.code == 1
    assert str(path) in run.err
    assert str(crash.log_path()) in run.err
    assert "Traceback" not in run.err
    assert "ZeroDivisionError: a bug" in crash.log_path().read_text()
    assert Session.open(path).seats.monsters.who == "heuristic"
