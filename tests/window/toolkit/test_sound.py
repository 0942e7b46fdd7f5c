import numpy as np
import pygame
import pytest

from znutar.window.toolkit.sound import RATE, SOUNDS, Sounds


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def test_every_sound_is_short_audible_and_unclipped():
    for name, synthesise in SOUNDS.items():
        samples = synthesise()
        assert len(samples) < 2 * RATE, name
        assert 0.1 < np.abs(samples).max() <= 1, name
        assert abs(samples[0]) + abs(samples[-1]) < 0.01, name


def test_a_sound_plays_at_the_volume_set():
    Sounds(volume=0.5).play("victory")
    assert pygame.mixer.Channel(0).get_sound().get_volume() == 0.5


@pytest.mark.parametrize(("settings", "name"), [({"muted": True}, "click"), ({"volume": 0}, "click"), ({}, "yodel")])
def test_silence_does_not_even_open_the_device(settings, name):
    Sounds(**settings).play(name)
    assert not pygame.mixer.get_init()


def test_no_sound_device_means_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    Sounds().play("click")
    assert not pygame.mixer.get_init()


def test_sounds_outlive_the_mixer():
    sounds = Sounds()
    sounds.play("victory")
    pygame.mixer.quit()
    sounds.play("victory")
    assert pygame.mixer.get_busy()
