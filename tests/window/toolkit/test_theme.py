import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

import assets
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face

# Machado, Oliveira and Fernandes's simulations of colour blindness, in linear RGB.
VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
RGB_TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


_DARK_GROUNDS = (theme.SPACE, theme.PANEL, theme.PANEL_RAISED, theme.PANEL_HOVER, theme.INK)
_BRIGHTS = (
    theme.TEXT,
    theme.TEXT_DIM,
    theme.ACCENT,
    theme.INFO,
    theme.GOOD,
    theme.WARNING,
    theme.DANGER,
    theme.MONSTER,
)

# Every (text, ground) that the window may use.
TEXT_PAIRS = (
    *((text, ground) for text in _BRIGHTS for ground in _DARK_GROUNDS),
    *((theme.INK, ground) for ground in _BRIGHTS),
    *((text, theme.CREAM) for text in (theme.INK, theme.INK_DIM, theme.DANGER_DARK)),
    (theme.TEXT, theme.DANGER_DARK),
    *((colour.text, colour.fill) for colour in theme.PLAYERS),
)


def lab_as_seen(colour, vision):
    seen = np.clip(np.array(VISION[vision]) @ (np.array(colour) / 255) ** 2.2, 0, 1)
    x, y, z = np.cbrt(RGB_TO_XYZ @ seen / RGB_TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def test_contrast_is_the_wcag_ratio():
    assert theme.contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert theme.contrast((255, 255, 255), (118, 118, 118)) == pytest.approx(4.54, abs=0.01)


def test_every_text_is_readable_on_its_ground():
    assert [pair for pair in TEXT_PAIRS if theme.contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("vision", VISION)
def test_the_seven_player_colours_can_be_told_apart(vision):
    assert len(theme.PLAYERS) == 7
    for one, other in combinations(theme.PLAYERS, 2):
        difference = np.linalg.norm(lab_as_seen(one.fill, vision) - lab_as_seen(other.fill, vision))
        assert difference > 18, (one.name, other.name)


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("signal", [theme.ALARM, theme.MONSTER])
def test_no_player_has_the_colour_of_danger_or_of_monsters(vision, signal):
    for colour in theme.PLAYERS:
        assert np.linalg.norm(lab_as_seen(colour.fill, vision) - lab_as_seen(signal, vision)) > 18, colour.name


def test_text_on_picks_the_readable_colour():
    assert theme.text_on(theme.CREAM) == theme.INK
    assert theme.text_on(theme.SPACE) == theme.TEXT


def test_mix_stops_at_its_ends():
    assert theme.mix((0, 0, 0), (200, 100, 50), 0.5) == (100, 50, 25)
    assert theme.mix((0, 0, 0), (200, 100, 50), 1.2) == (200, 100, 50)


@pytest.mark.parametrize("face", Face)
def test_each_face_is_cached_and_grows_with_its_size(face):
    assert theme.font(face, 20) is theme.font(face, 20.2)
    assert theme.font(face, 40).size("Znutar")[0] > 1.8 * theme.font(face, 20).size("Znutar")[0]


def test_fonts_still_work_after_pygame_restarts():
    # In a process of its own, since quitting would kill the fonts that other tests hold.
    script = """
import pygame
from znutar.window.toolkit import theme
for _ in range(3):
    pygame.init()
    theme.font(theme.Face.BODY, 20).render("Znutar", True, theme.TEXT)
    pygame.quit()
"""
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    subprocess.run([sys.executable, "-c", script], cwd=assets.ROOT.parent, env=environment, check=True)
