from itertools import pairwise
from threading import Event

import numpy as np
import pygame
import pytest

from znutar.storage.settings import Settings
from znutar.window.toolkit import jukebox, music
from znutar.window.toolkit.music import Mood
from znutar.window.toolkit.sound import SOUNDS, Sounds, effect
from znutar.window.toolkit.waves import RATE


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def metered(samples, seconds):
    """The loudness of every stretch, through the two filters of ITU-R BS.1770, whose figures are for 48 kHz."""
    size = 1 << len(samples).bit_length()
    delay = np.exp(-2j * np.pi * np.fft.rfftfreq(size, 1 / RATE) / 48000)
    shelf = np.polyval([1.19839281, -2.69169619, 1.53512486], delay) / np.polyval([0.73248077, -1.69065929, 1], delay)
    low_cut = (1 - delay) ** 2 / np.polyval([0.99007225, -1.99004745, 1], delay)
    heard = np.fft.irfft(np.fft.rfft(samples, size) * shelf * low_cut)[: len(samples)]
    window = round(seconds * RATE)
    energy = np.cumsum(np.pad(heard, (1, max(0, window - len(heard)))) ** 2)
    return 10 * np.log10((energy[window:] - energy[:-window]) / window + 1e-12)


def sharpest(samples):
    """The worst step. Notes all but vanish from the eighth difference, where a step is 35 times its height."""
    return np.abs(np.diff(samples, 8)).max() / 35


def recorded(mood):
    return np.frombuffer(music.recording(mood), np.int16) / 32767


def on_air():
    channels = map(pygame.mixer.Channel, range(pygame.mixer.get_num_channels() if pygame.mixer.get_init() else 0))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


def listen(sounds, seconds, frame=1 / 60):
    """The volume of each sound on the air, frame by frame."""
    heard = []
    for _ in range(round(seconds / frame)):
        sounds.update(frame)
        jukebox._composer.submit(int).result()  # Whatever was asked for has now been made.
        heard.append({sound: sound.get_volume() for sound in on_air()})
    return heard


def playing(sounds, mood):
    return [sound.get_raw() for sound in listen(sounds, 1 / 60)[-1]] == [music.recording(mood)]


@pytest.mark.parametrize("name", SOUNDS)
def test_every_effect_is_short_unclipped_clickless_and_as_loud_as_the_rest(name):
    samples = effect(name)
    assert len(samples) < 2 * RATE
    assert np.abs(samples).max() < 0.4
    assert np.abs([*samples[:2], *samples[-2:]]).max() < 0.004
    assert abs(samples.mean()) < 0.005
    constant = name in ("click", "select", "steps", "slither", "grab", "dice")
    assert metered(samples, 0.1).max() == pytest.approx(-25 if constant else -20, abs=1)


@pytest.mark.parametrize("mood", Mood)
def test_the_music_is_quiet_even_and_has_no_click_even_at_its_seam(mood):
    samples = recorded(mood)
    assert np.abs(samples).max() <= music.PEAK
    levels = metered(samples, 3)
    assert levels.max() == pytest.approx(-29, abs=1.5)
    if mood.loops:
        assert levels.max() - levels.min() < 7
    played = np.concatenate([samples, samples[:9]]) if mood.loops else np.pad(samples, 9)
    assert sharpest(played) < 0.001 < sharpest(np.concatenate([samples[: samples.argmax()], np.zeros(9)]))


def test_effects_at_once_cannot_clip_over_the_music():
    sounds = Sounds(volume=1)
    for name in ("boom", "boom", "drumroll", "victory", "defeat", "blaze", "alarm", "chomp", "splat", "punch"):
        sounds.play(name)
    peaks = [np.abs(np.frombuffer(it.get_raw(), np.int16)).max() / 32767 * it.get_volume() for it in on_air()]
    assert 0.4 < sum(peaks) <= 1 - music.PEAK


@pytest.mark.parametrize("frame", [1 / 60, 0.1])
def test_one_mood_fades_into_the_next_in_small_steps_and_not_too_soon(frame):
    sounds = Sounds(volume=0, music_volume=0.5)
    sounds.mood = Mood.CALM
    heard = listen(sounds, 1, frame)
    sounds.mood = Mood.DIRE
    heard += listen(sounds, jukebox.LEAST_STAY - 2, frame)
    assert playing(sounds, Mood.CALM)
    heard += listen(sounds, 10, frame)
    assert playing(sounds, Mood.DIRE)
    assert list(heard[-1].values()) == [0.5]
    assert max(sum(now.values()) for now in heard) <= 0.5
    steps = [abs(now.get(it, 0) - then.get(it, 0)) for then, now in pairwise([{}, *heard]) for it in {*now, *then}]
    assert max(steps) <= 2 / 128


def test_an_ending_does_not_wait_its_turn():
    sounds = Sounds()
    sounds.mood = Mood.DIRE
    listen(sounds, 3)
    sounds.mood = Mood.LOST
    listen(sounds, 3)
    assert playing(sounds, Mood.LOST)


def test_frames_go_on_while_a_piece_is_being_made(monkeypatch):
    finish, made = Event(), music.recording(Mood.WON)
    monkeypatch.setattr(music, "recording", lambda mood: finish.wait(30) and made)
    sounds = Sounds()
    sounds.mood = Mood.WON
    sounds.update(1 / 60)
    silent = not on_air()
    finish.set()
    assert silent
    assert listen(sounds, 0.1)[-1]


@pytest.mark.parametrize("change", [{"muted": True}, {"music_volume": 0}, {"mood": None}])
def test_the_device_stays_open_for_the_music_and_closes_after_it(change):
    sounds = Sounds()
    sounds.mood = Mood.CALM
    assert listen(sounds, 5)[-1]
    vars(sounds).update(change)
    listen(sounds, 7)
    assert not pygame.mixer.get_init()


def test_a_file_from_before_the_music_keeps_its_silence():
    Settings().save()
    Settings.path().write_text('{"speed": 2, "volume": 0}')
    assert Settings.load() == Settings(speed=2, volume=0, music_volume=0)
    Settings(volume=0, music_volume=0.4).save()
    assert Settings.load().music_volume == 0.4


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
    sounds = Sounds()
    sounds.mood = Mood.CALM
    listen(sounds, 0.1)
    assert not pygame.mixer.get_init()


def test_sounds_outlive_the_mixer():
    sounds = Sounds()
    sounds.play("victory")
    pygame.mixer.quit()
    sounds.play("victory")
    assert pygame.mixer.get_busy()
