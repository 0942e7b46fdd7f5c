import pygame

from game.decisions import Order, Orders, SelfDestruct
from tests.support.table import submit, table
from znutar.window.board.wreck import draw_wreck
from znutar.window.screens.replay import ReplayScene


def test_a_replay_that_ends_in_the_self_destruct_shows_the_wreck(window):
    session = table({"captain": "bridge1"}, "egg lab")
    submit(session, Orders({"captain": Order(action=SelfDestruct())}))
    window.app.push(scene := ReplayScene(window.app, session))
    window.key(pygame.K_END)
    wreck, middle = window.app.surface.copy(), pygame.Rect(200, 200, 500, 300)
    draw_wreck(wreck, scene.board)
    shown = [pygame.image.tobytes(surface.subsurface(middle), "RGB") for surface in (wreck, window.app.surface)]
    assert shown[0] == shown[1]
