"""Short sounds, each synthesised the first time that it is played."""

import io
import wave
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]

RATE = 44100
_HEADROOM = 0.5  # several sounds may play at once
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
    return np.asarray(whole / max(1, np.abs(whole).max()))


def _tune(*semitones: int, beat: float = 0.09, ring: float = 0.3, buzz: float = 0.5) -> Wave:
    """Notes counted from the C above middle C, `beat` seconds apart. The last lasts `ring` seconds."""
    pitches = [_C5 * 2 ** (note / 12) for note in semitones]
    lengths = [*[beat * 1.6] * (len(pitches) - 1), ring]
    notes = (_tone(pitch, pitch, length, buzz) for pitch, length in zip(pitches, lengths, strict=True))
    return _mix(*((place * beat, note) for place, note in enumerate(notes)))


SOUNDS: dict[str, Callable[[], Wave]] = {
    "click": lambda: 0.5 * _tone(900, 600, 0.04),
    "select": lambda: 0.6 * _tone(620, 930, 0.08),
    "refuse": lambda: 0.6 * _tune(-17, -19, ring=0.14, buzz=3),
    "ready": lambda: 0.7 * _tune(0, 7, 12, beat=0.06),
    "crew_turn": lambda: 0.6 * _tune(-5, 0, 4),
    "monsters_turn": lambda: 0.6 * _tune(-20, -19, -20, beat=0.13, buzz=2),
    "pop": lambda: 0.7 * _tone(260, 900, 0.09),
    "steps": lambda: 0.5 * _mix(*((step * 0.12, _tone(190 + step % 2 * 40, 110, 0.06)) for step in range(6))),
    "slither": lambda: 0.5 * _mix(*((step * 0.17, _tone(110, 240, 0.16, wobble=30)) for step in range(4))),
    "grow": lambda: 0.7 * _tone(140, 520, 0.4, buzz=1, wobble=14, decay=1),
    "shrink": lambda: 0.7 * _tone(900, 220, 0.35, wobble=14, decay=1),
    "grab": lambda: 0.6 * _mix((0, _noise(0.04, 6)), (0.04, _tone(700, 1000, 0.06))),
    "punch": lambda: _mix((0, _tone(170, 55, 0.16)), (0, _noise(0.07, 20))),
    "throw": lambda: 0.6 * _noise(0.28, 16, decay=1),
    "ray": lambda: 0.5 * _tone(1800, 240, 0.24, buzz=2),
    "hiss": lambda: 0.5 * _noise(0.6, 3, decay=2),
    "blaze": lambda: _mix((0, _noise(0.7, 70, decay=2)), (0, _tone(90, 40, 0.5))),
    "spark": lambda: 0.5 * _mix((0, _tone(110, 100, 0.35, buzz=20, wobble=45)), (0, _noise(0.3, 2))),
    "dice": lambda: 0.6 * _mix(*((0.35 * (tap / 6) ** 1.4, _noise(0.03, 5 + tap % 3 * 4)) for tap in range(7))),
    "hit": lambda: 0.6 * _tune(7, 12, beat=0.05, ring=0.16),
    "miss": lambda: 0.5 * _tone(240, 170, 0.16),
    "growl": lambda: 0.6 * _tone(95, 65, 0.4, buzz=5, wobble=28, decay=1.5),
    "splat": lambda: _mix((0, _noise(0.25, 30)), (0, _tone(380, 60, 0.2, wobble=40))),
    "chomp": lambda: _mix(*((bite * 0.16, _noise(0.1, 24) + _tone(160, 70, 0.1, buzz=2)) for bite in range(3))),
    "wake": lambda: 0.5 * _tune(4, 9, ring=0.15, buzz=0),
    "drumroll": lambda: _mix(*((tap * 0.045, (0.2 + tap / 40) * _noise(0.06, 12)) for tap in range(24))),
    "good_news": lambda: _tune(0, 4, 7, 12, 16, ring=0.7, buzz=1),
    "bad_news": lambda: 0.8 * _tune(-14, -15, -16, -20, beat=0.2, ring=0.7, buzz=4),
    "no_news": lambda: 0.7 * _tune(-8, -12, beat=0.16, buzz=0),
    "alarm": lambda: 0.5 * _mix(*((wail * 0.4, _tone(420, 840, 0.36, buzz=3, decay=0.5)) for wail in range(3))),
    "boom": lambda: _mix((0, _noise(1.6, 160, decay=3)), (0, _tone(80, 25, 1.2, buzz=1))),
    "victory": lambda: _tune(-5, 0, 4, 7, 4, 7, 12, beat=0.12, ring=0.9, buzz=1),
    "defeat": lambda: 0.8 * _tune(-12, -13, -17, -21, -24, beat=0.24, ring=0.9, buzz=3),
}


class Sounds:
    """Silent, and never in error, where there is no sound device."""

    def __init__(self, volume: float = 0.7, muted: bool = False) -> None:
        self.volume = volume
        self.muted = muted
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._no_device = False
        self._idle = 0.0

    def update(self, seconds: float) -> None:
        self._idle += seconds
        if self._made and self._idle > _IDLE:
            self._made.clear()
            pygame.mixer.quit()

    def play(self, name: str) -> None:
        """Play one of `SOUNDS`. Any other name is silence."""
        if self.muted or self.volume <= 0 or self._no_device or name not in SOUNDS:
            return
        try:
            sound = self._sound(name)
            sound.set_volume(min(1.0, self.volume))
            sound.play()
            self._idle = 0.0
        except (pygame.error, NotImplementedError):  # the latter from a pygame built without its mixer
            self._no_device = True

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if not pygame.mixer.get_init():
            self._made.clear()
            pygame.mixer.init(RATE, buffer=512)
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(file=io.BytesIO(_wav_file(name)))
        return self._made[name]


@cache
def _wav_file(name: str) -> bytes:
    """Given a file, the mixer converts to whatever rate and channels the device has."""
    file, samples = io.BytesIO(), SOUNDS[name]()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(samples), "NONE", ""))
        writer.writeframes((samples * _HEADROOM * 32767).astype(np.int16).tobytes())
    return file.getvalue()
