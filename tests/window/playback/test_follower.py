from itertools import groupby, pairwise

import pygame
import pytest

from tests.support.watching import Viewer, halves
from znutar.window.board import sprites
from znutar.window.board.painting import Painting


@pytest.fixture(scope="module")
def played():
    return halves()


def moves(viewer, steps):
    """The time at which the camera sets off for each new place, and that place."""
    aims = [(viewer.director.clock, viewer.camera.destination.shot) for _ in viewer.watch(steps)]
    return [next(run) for _, run in groupby(aims, key=lambda aim: aim[1])][1:]


def test_every_fight_is_in_view_and_the_moves_are_few(played):
    viewer = Viewer(played[0], (980, 630))
    for _ in viewer.watch(played[1]):
        if (moment := viewer.director.panel.moment) and moment.share < 0.6:
            camera = viewer.camera.destination
            assert camera.viewport.contains(camera.rect(viewer.board.deck.rooms[moment.beat.focus].space))
    closing_in = [time for time, shot in moves(viewer, played[1]) if shot.zoom > 1]
    assert len(closing_in) > 3
    assert min(later - earlier for earlier, later in pairwise(closing_in)) > 1.5


@pytest.mark.parametrize("skipped", [False, True])
def test_the_player_gets_his_own_view_back(played, skipped):
    viewer = Viewer(played[0])
    viewer.camera.zoom_by(2.5, (40, 40))
    viewer.director.update(1, resting=True)
    own = viewer.camera.shot
    for playback in viewer.watch(played[1][-2:-1]):
        if skipped and viewer.camera.shot != own:
            playback.skip()
            assert viewer.director.busy
    viewer.director.update(1, resting=True)
    assert (viewer.camera.shot, viewer.director.busy) == (own, False)


def test_it_gives_way_at_once_to_a_pan(played):
    viewer = Viewer(played[0])
    frames = viewer.watch(played[1][-2:-1])
    next(it for it in frames if viewer.camera.zoom > 1.3)
    viewer.camera.pan(5, 5)
    chosen = viewer.camera.shot
    assert {viewer.camera.shot for _ in frames} == {chosen}
    viewer.director.update(1, resting=True)
    assert viewer.camera.shot == chosen


@pytest.mark.parametrize("settings", [{"follow_action": False}, {"reduced_motion": True}, {"speed": 4}])
def test_it_can_be_kept_still(played, settings):
    assert not moves(Viewer(played[0], **settings), played[1])


def test_with_reduced_motion_it_cuts_to_the_whole_ship_and_never_glides(played):
    viewer = Viewer(played[0], reduced_motion=True)
    viewer.camera.zoom_by(2.5, (40, 40))
    viewer.director.update(1, resting=True)
    assert {viewer.camera.zoom for _ in viewer.watch(played[1][-2:])} - {2.5} == {1}


def test_a_trackpad_zoom_paints_nothing_until_it_pauses(played, monkeypatch):
    viewer, scales, paint = Viewer(played[0]), [], Painting._painted
    monkeypatch.setattr(Painting, "_painted", lambda *args: scales.append(args[2]) or paint(*args))
    still = next(viewer.watch(played[1][-1:]))
    still.skip()
    still.draw(viewer.screen)
    drawn, looks = sprites._draw.cache_info().misses, set()
    for _ in range(20):
        viewer.camera.zoom_by(1.03, (100, 100))
        viewer.director.update(0.02, resting=True)
        still.draw(viewer.screen)
        looks.add(pygame.image.tobytes(viewer.screen, "RGB"))
    assert (len(looks), len(scales), sprites._draw.cache_info().misses) == (20, 1, drawn)
    assert viewer.director.busy
    viewer.director.update(0.2, resting=True)
    still.draw(viewer.screen)
    assert (scales[1:], viewer.director.busy) == ([viewer.camera.scale], False)
