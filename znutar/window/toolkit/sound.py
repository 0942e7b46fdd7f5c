"""Short sounds, each synthesised the first time that it is played, and the music under them."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pygame

from znutar.window.toolkit import mixer, music
from znutar.window.toolkit.jukebox import Jukebox
from znutar.window.toolkit.music import Mood
from znutar.window.toolkit.waves import RATE, Wave, levelled, pcm

_LOUDNESS, _PEAK = -20.0, 0.4
_SOFTER = dict.fromkeys(("click", "select", "steps", "slither", "grab", "dice"), -5.0)
"""Decibels, for those that are heard all the time."""
_HEADROOM = 0.99 - music.PEAK
"""What the peaks of all the sounds that play at once may add up to."""
_IDLE = 3.0
"""Seconds after the last sound starts, when the device is closed. Open, it mixes silence and keeps a laptop awake."""
_C5 = 523.25


def _fade(length: int, decay: float) -> Wave:
    """Dies away, and starts and ends at zero so that the speaker does not click."""
    share = np.linspace(0, 1, length)
    return np.asarray(np.minimum(1, np.arange(length) / (0.004 * RATE)) * np.exp(-decay * share) * (1 - share**6))


def _tone(start: float, end: float, seconds: float, buzz: float = 0, wobble: float = 0, decay: float = 3) -> Wave:
    """A glide between two pitches. `buzz` squares the wave off; `wobble` is a vibrato's rate."""
    length = round(seconds * RATE)
    pitch = np.geomspace(start, end, length) * (1 + 0.06 * np.sin(2 * np.pi * wobble * np.arange(length) / RATE))
    samples = np.tanh((1 + buzz) * np.sin(2 * np.pi * np.cumsum(pitch) / RATE))
    return np.asarray(samples * _fade(length, decay))


def _noise(seconds: float, muffling: int, decay: float = 4) -> Wave:
    length = round(seconds * RATE)
    hiss = np.convolve(np.random.default_rng(muffling).uniform(-1, 1, length), np.hanning(muffling + 2), "same")
    return np.asarray(hiss / np.abs(hiss).max() * _fade(length, decay))


def _mix(*parts: tuple[float, Wave]) -> Wave:
    """Waves laid over each other, each given with the time in seconds at which it starts."""
    whole = np.zeros(max(round(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        whole[round(start * RATE) :][: len(part)] += part
    return np.asarray(whole)


def _tune(*semitones: int, beat: float = 0.09, ring: float = 0.3, buzz: float = 0.5) -> Wave:
    """Notes counted from the C above middle C, `beat` seconds apart. The last lasts `ring` seconds."""
    pitches = [_C5 * 2 ** (note / 12) for note in semitones]
    lengths = [*[beat * 1.6] * (len(pitches) - 1), ring]
    notes = (_tone(pitch, pitch, length, buzz) for pitch, length in zip(pitches, lengths, strict=True))
    return _mix(*((place * beat, note) for place, note in enumerate(notes)))


SOUNDS: dict[str, Callable[[], Wave]] = {
    "click": lambda: _tone(900, 600, 0.04),
    "select": lambda: _tone(620, 930, 0.08),
    "refuse": lambda: _tune(-17, -19, ring=0.14, buzz=3),
    "ready": lambda: _tune(0, 7, 12, beat=0.06),
    "crew_turn": lambda: _tune(-5, 0, 4),
    "monsters_turn": lambda: _tune(-20, -19, -20, beat=0.13, buzz=2),
    "pop": lambda: _tone(260, 900, 0.09),
    "steps": lambda: _mix(*((step * 0.12, _tone(190 + step % 2 * 40, 110, 0.06)) for step in range(6))),
    "slither": lambda: _mix(*((step * 0.17, _tone(110, 240, 0.16, wobble=30)) for step in range(4))),
    "grow": lambda: _tone(140, 520, 0.4, buzz=1, wobble=14, decay=1),
    "shrink": lambda: _tone(900, 220, 0.35, wobble=14, decay=1),
    "grab": lambda: _mix((0, _noise(0.04, 6)), (0.04, _tone(700, 1000, 0.06))),
    "punch": lambda: _mix((0, _tone(170, 55, 0.16)), (0, _noise(0.07, 20))),
    "throw": lambda: _noise(0.28, 16, decay=1),
    "ray": lambda: _tone(1800, 240, 0.24, buzz=2),
    "hiss": lambda: _noise(0.6, 3, decay=2),
    "blaze": lambda: _mix((0, _noise(0.7, 70, decay=2)), (0, _tone(90, 40, 0.5))),
    "spark": lambda: _mix((0, _tone(110, 100, 0.35, buzz=20, wobble=45)), (0, _noise(0.3, 2))),
    "dice": lambda: _mix(*((0.35 * (tap / 6) ** 1.4, _noise(0.03, 5 + tap % 3 * 4)) for tap in range(7))),
    "hit": lambda: _tune(7, 12, beat=0.05, ring=0.16),
    "miss": lambda: _tone(240, 170, 0.16),
    "growl": lambda: _tone(95, 65, 0.4, buzz=5, wobble=28, decay=1.5),
    "splat": lambda: _mix((0, _noise(0.25, 30)), (0, _tone(380, 60, 0.2, wobble=40))),
    "chomp": lambda: _mix(*((bite * 0.16, _noise(0.1, 24) + _tone(160, 70, 0.1, buzz=2)) for bite in range(3))),
    "wake": lambda: _tune(4, 9, ring=0.15, buzz=0),
    "drumroll": lambda: _mix(*((tap * 0.045, (0.2 + tap / 40) * _noise(0.06, 12)) for tap in range(24))),
    "good_news": lambda: _tune(0, 4, 7, 12, 16, ring=0.7, buzz=1),
    "bad_news": lambda: _tune(-14, -15, -16, -20, beat=0.2, ring=0.7, buzz=4),
    "no_news": lambda: _tune(-8, -12, beat=0.16, buzz=0),
    "alarm": lambda: _mix(*((wail * 0.4, _tone(420, 840, 0.36, buzz=3, decay=0.5)) for wail in range(3))),
    "boom": lambda: _mix((0, _noise(1.6, 160, decay=3)), (0, _tone(80, 25, 1.2, buzz=1))),
    "victory": lambda: _tune(-5, 0, 4, 7, 4, 7, 12, beat=0.12, ring=0.9, buzz=1),
    "defeat": lambda: _tune(-12, -13, -17, -21, -24, beat=0.24, ring=0.9, buzz=3),
}


@cache
def effect(name: str) -> Wave:
    """One of `SOUNDS`, as loud as the rest."""
    return levelled(SOUNDS[name](), _LOUDNESS + _SOFTER.get(name, 0), 0.1, _PEAK)


class Sounds:
    """Silent, and never in error, where there is no sound device."""

    def __init__(self, volume: float = 0.7, muted: bool = False, music_volume: float = 0.7) -> None:
        self.volume = volume
        self.muted = muted
        self.music_volume = music_volume
        self.mood: Mood | None = None
        """What the music should be, if there is to be any."""
        self._jukebox = Jukebox()
        self._playing: list[tuple[pygame.mixer.Sound, float]] = []
        """Each with its peak."""
        self._no_device = False
        self._idle: float | None = None

    def update(self, seconds: float) -> None:
        if self._no_device:
            return
        try:
            self._jukebox.update(seconds, self.mood, 0 if self.muted else self.music_volume)
            if self._jukebox.playing:
                self._idle = 0.0
        except mixer.FAILURES:
            self._no_device = True
        if self._idle is not None:
            self._idle += seconds
            if self._idle > _IDLE and not self._jukebox.playing:
                self._idle, self._playing = None, []
                pygame.mixer.quit()

    def play(self, name: str) -> None:
        """Play one of `SOUNDS`, more softly if with the others it would clip. Any other name is silence."""
        if self.muted or self.volume <= 0 or self._no_device or name not in SOUNDS:
            return
        try:
            sound, peak = mixer.sound(pcm(effect(name))), float(np.abs(effect(name)).max())
            self._playing = [it for it in self._playing if it[0].get_num_channels()]
            room = _HEADROOM - sum(taken for _, taken in self._playing)
            volume = max(0.0, min(1.0, self.volume, room / peak))
            sound.set_volume(volume)
            sound.play()
            self._playing.append((sound, peak * volume))
            self._idle = 0.0
        except mixer.FAILURES:
            self._no_device = True
