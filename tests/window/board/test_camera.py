import pygame
import pytest

from levels.deck import Box
from znutar.window.board.camera import Camera

SHIP = Box(-5, 0, 110, 70)


@pytest.fixture
def camera():
    return Camera(SHIP, pygame.Rect(20, 30, 980, 670))


@pytest.mark.parametrize("size", [(980, 670), (300, 900), (3000, 200)])
def test_the_whole_ship_shows_at_any_size(camera, size):
    camera.resize(pygame.Rect((7, 9), size))
    assert camera.viewport.contains(camera.rect(SHIP))


def test_pixels_and_units_convert_both_ways(camera):
    camera.zoom_by(2.3, (100, 200))
    assert camera.to_deck(camera.to_screen((12.5, 40))) == pytest.approx((12.5, 40))


def test_zooming_keeps_what_is_under_the_mouse(camera):
    point = camera.to_deck((400, 300))
    camera.zoom_by(2, (400, 300))
    assert camera.to_screen(point) == pytest.approx((400, 300), abs=2)


def test_the_zoom_has_limits(camera):
    camera.zoom_by(1000)
    assert camera.zoom == camera.max_zoom > 2
    camera.zoom_by(0.0001)
    assert camera.zoom == 1


def test_the_ship_follows_a_drag_but_cannot_be_lost(camera):
    camera.zoom_by(2)
    x, y = camera.origin
    camera.pan(30, -20)
    assert camera.origin == (x + 30, y - 20)
    camera.pan(1e6, 1e6)
    assert camera.rect(SHIP.grown(1)).contains(camera.viewport)


def test_fit_undoes_zoom_and_pan(camera):
    before = camera.scale, camera.origin
    camera.zoom_by(3, (50, 50))
    camera.fit()
    assert (camera.scale, camera.origin) == before
