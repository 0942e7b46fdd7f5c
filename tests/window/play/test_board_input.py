from collections import defaultdict

import pygame
import pytest

from tests.support.scripted import fixed


@pytest.fixture
def alone(game):
    return game.start(fixed({"sarge": "c1"}, "egg pool"))


def test_a_held_key_repeats_until_it_is_let_go(alone, monkeypatch):
    down = defaultdict(bool, {pygame.K_z: True})
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: down)
    alone.key("n")
    for area in ("c2", "c3", "c2", "c3"):
        alone.click_area(area)
    alone.key("z")
    alone.frame(0.1)
    assert alone.session.draft.orders["sarge"].move == "c2"
    alone.frame(0.3)
    assert alone.session.draft.orders["sarge"].move == "c3"
    down.clear()
    alone.frame(1)
    assert alone.session.draft.orders["sarge"].move == "c3"


def test_a_held_key_never_ends_a_second_turn(alone, monkeypatch):
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: defaultdict(lambda: True))
    alone.key("e")
    alone.settle()
    alone.frame(1)
    assert alone.session.view.turn == 2


def test_a_drag_pans_and_gives_no_order(alone):
    alone.key("n", "=", "=")
    x, y = alone.scene.board.camera.origin
    alone.post(pygame.MOUSEBUTTONDOWN, pos=(500, 300), button=pygame.BUTTON_LEFT)
    alone.post(pygame.MOUSEMOTION, pos=(460, 280), rel=(-40, -20), buttons=(1, 0, 0))
    alone.post(pygame.MOUSEBUTTONUP, pos=(460, 280), button=pygame.BUTTON_LEFT)
    alone.frame()
    assert alone.scene.board.camera.origin == (x - 40, y - 20)
    assert not alone.session.draft.orders


def test_a_failed_save_on_closing_is_told_in_the_terminal(alone, tmp_path, capsys):
    alone.open(alone.session, tmp_path / "gone" / "game.json")
    alone.post(pygame.QUIT)
    alone.frame()
    assert "not saved" in capsys.readouterr().err
