"""As in WCAG 2.3.1: a flash is a rise and a fall of a tenth in relative luminance, over enough of the screen."""

import numpy as np
import pygame
import pytest

import levels
from game.engine import events as e
from game.modules.classic.events import CountdownTicked, VoyageStep
from tests.support.watching import Viewer, halves

FPS = 40
# WCAG's area is a quarter of a ninth of the screen, in one patch. Here it is added up over the whole map.
LARGE = 1 / 36
_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** 2.2
_WEIGHTS = np.array([0.2126, 0.7152, 0.0722], dtype=np.float32)


def flashing_share(pictures):
    """The most of the picture that flashes more than three times in any one second."""
    changes, extreme, heading = [], None, 0
    for picture in pictures:
        light = _LINEAR[pygame.surfarray.array3d(pygame.transform.smoothscale(picture, (60, 40)))] @ _WEIGHTS
        extreme = light if extreme is None else extreme
        way = np.sign(light - extreme)
        turned = (abs(light - extreme) >= 0.1) & (way != heading)
        heading = np.where(turned, way, heading)
        extreme = np.where(way == heading, light, extreme)
        changes.append(turned)
    counts = np.cumsum([*np.zeros((FPS, 60, 40)), *changes], axis=0)
    return (counts[FPS:] - counts[:-FPS] > 6).mean(axis=(1, 2)).max()


def blinking(times_a_second):
    picture = pygame.Surface((60, 40))
    for frame in range(2 * FPS):
        picture.fill("white" if frame * times_a_second * 2 // FPS % 2 else "black", (0, 0, 30, 40))
        yield picture


def test_the_measure_tells_three_flashes_from_four():
    assert (flashing_share(blinking(3)), flashing_share(blinking(4))) == (0, 0.5)


@pytest.mark.parametrize("speed", [4, 8])
def test_fuel_fences_reveals_and_the_self_destruct_do_not_strobe(blueprint, staged_turns, speed):
    assert flashing_share(Viewer(blueprint, speed=speed).pictures(staged_turns[:3], FPS)) < LARGE


@pytest.mark.parametrize(("system", "speed"), [("standard", 8), ("stress", 8)])
def test_a_game_does_not_strobe(system, speed):
    blueprint, steps = halves(system=system, turns=2)
    assert flashing_share(Viewer(blueprint, speed=speed).pictures(steps, FPS)) < LARGE


def test_alarms_and_the_voyage_do_not_strobe():
    blueprint, ((view, _, _), *_) = halves("classic", turns=1)
    legs = [VoyageStep("cockboat", step, ("doc",), None) for step in (1, 2, 3, 4, 5, 6)]
    events = [*map(CountdownTicked, (4, 3, 2, 1)), *legs]
    assert flashing_share(Viewer(blueprint, speed=8).pictures([(view, events, view)], FPS)) < LARGE


def test_with_reduced_motion_a_blast_is_one_steady_picture(staged_turns):
    view = staged_turns[0][0]
    step = view, [e.Fired("sarge", "fuel", "c1", "c2")], view

    def looks(**settings):
        frames = Viewer(levels.load(), follow_action=False, **settings).pictures([step], 10)
        return len({pygame.image.tobytes(picture, "RGB") for picture in frames})

    # The panel fades in, the fuel leaves his hands, and the panel goes.
    assert looks(reduced_motion=True) <= 4 < 10 < looks()
