"""The music: a short piece for each mood, written out below and synthesised. All are in D, so any two can overlap."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import numpy as np

from znutar.window.toolkit.waves import RATE, Wave, loudness, pcm

LOUDNESS, PEAK = -29.0, 0.19
_LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ECHO = (0.75, 0.25), (1.5, 0.1)
"""So many beats later, and so loud."""
_LAST_RING = 3.0


class Mood(Enum):
    CALM = auto()
    TENSE = auto()
    DIRE = auto()
    WON = auto()
    LOST = auto()

    @property
    def loops(self) -> bool:
        """An ending is played once."""
        return self not in (Mood.WON, Mood.LOST)


def _envelope(time: Wave, attack: float, release: float) -> Wave:
    """Rises from nothing and returns to it, with no corner to click."""
    edges = np.minimum(1, time / attack) * np.minimum(1, (time[-1] - time) / release)
    return np.asarray(np.sin(edges * np.pi / 2) ** 2)


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _pad(pitch: float, seconds: float) -> Wave:
    """Two voices a hair apart, which swell and overlap the next chord."""
    time = _times(seconds + 0.9)
    phase = 2 * np.pi * pitch * time
    tone = np.sin(phase) + 0.4 * np.sin(1.004 * phase) + 0.2 * np.sin(2 * phase)
    return np.asarray(tone * _envelope(time, 0.9, 1.2))


def _bell(pitch: float, seconds: float) -> Wave:
    time = _times(seconds + 0.8)
    phase = 2 * np.pi * pitch * time
    tone = np.sin(phase + 0.9 * np.exp(-5 * time) * np.sin(3 * phase))
    return np.asarray(tone * np.exp(-2.6 * time) * _envelope(time, 0.012, 0.4))


def _bass(pitch: float, seconds: float) -> Wave:
    """With overtones, or a laptop could not sound it."""
    time = _times(seconds + 0.1)
    phase = 2 * np.pi * pitch * time
    tone = np.sin(phase + 1.6 * np.exp(-4 * time) * np.sin(phase))
    return np.asarray(tone * np.exp(-2.5 * time) * _envelope(time, 0.015, 0.12))


def _theremin(pitch: float, seconds: float) -> Wave:
    """It slides up to its note and then quavers, as in an old film about flying saucers."""
    time = _times(seconds + 0.2)
    bend = 1 - 0.04 * np.exp(-14 * time) + 0.009 * np.minimum(1, time) * np.sin(2 * np.pi * 5.5 * time)
    phase = 2 * np.pi * pitch * np.cumsum(bend) / RATE
    return np.asarray((np.sin(phase) + 0.12 * np.sin(2 * phase)) * _envelope(time, 0.15, 0.3))


class _Part(NamedTuple):
    instrument: Callable[[float, float], Wave]
    strength: float
    step: float
    """In beats."""
    notes: str
    """A word for each step: notes such as "Bb3" joined by "+", a "-" to hold them, or a "." to rest. It is repeated."""


class _Piece(NamedTuple):
    tempo: int
    beats: int
    parts: tuple[_Part, ...]


_CALM_TUNE = """
    A4 . D5 E5 F5 . E5 .   D5 . . A4 . . . .   B4 . D5 E5 G5 . E5 .   D5 . . B4 . . . .
    C5 . F5 G5 A5 . G5 .   E5 . . C5 . . . .   D5 . E5 . G5 . E5 D5   E5 . . . . . . .
    . . F5 . E5 . D5 .     A5 . . . . . . .    . . G5 . E5 . D5 .     B4 . . . . . . .
    . . D5 . F5 . A5 .     G5 . . F5 . . . .   E5 . . D5 C5 . . .     A4 . . . . . . .
"""
_CALM_CHORDS = "D3+A3+F4 G3+B3+E4 F3+A3+E4 C3+G3+E4 D3+A3+F4 G3+B3+D4 F3+Bb3+D4 A3+C4+E4"
_TENSE_BASS = "D2 . . D2 F2 . A2 Ab2 " * 2 + "Bb1 . . Bb1 D2 . F2 E2 " * 2 + "G2 . . G2 Bb2 . D2 F2 " * 2
_TENSE_TUNE = """
    . . . .  A4 - - Bb4  F4 - - -  . . . .  G4 - Bb4 D5  Db5 - - -  A4 - - -  . . . .
    . . . .  D5 - - E5   F5 - - D5  . . . .  Bb4 - A4 G4  E4 - - -  A4 - - -  . . . .
"""
_DIRE_TUNE = """
    D5 - - -  F5 - E5 D5  Eb5 - - -  . . . .  D5 - - -  Ab5 - G5 F5  E5 - - -  Db5 - - .
    . . . .   . . . .     G4 - Bb4 -  Eb5 - - -  D5 - - -  Ab4 - - -  A4 - - -  - - . .
"""
_DIRE_BASS = "D2 D2 D3 D2 D2 Eb2 D2 A2 " * 2 + "Eb2 Eb2 Eb3 Eb2 Eb2 G2 Eb2 Bb2 " * 2
_PIECES = {
    Mood.CALM: _Piece(
        80,
        64,
        (
            _Part(_pad, 0.16, 8, _CALM_CHORDS),
            _Part(_bass, 0.5, 4, "D2 A2 G2 D2 F2 C2 C2 G2 D2 A2 G2 D2 Bb1 F2 A2 E2"),
            _Part(_bell, 0.5, 0.5, _CALM_TUNE),
        ),
    ),
    Mood.TENSE: _Piece(
        100,
        64,
        (
            _Part(_pad, 0.13, 8, "D3+A3+F4 D3+Bb3+F4 D3+Bb3+G4 E3+A3+Db4"),
            _Part(_bass, 0.7, 0.5, _TENSE_BASS + "A2 . . A2 E2 . G2 Eb2 " * 2),
            _Part(_bell, 0.16, 1, ". A5 . . . A5 . D6"),
            _Part(_theremin, 0.24, 1, _TENSE_TUNE),
        ),
    ),
    Mood.DIRE: _Piece(
        132,
        64,
        (
            _Part(_pad, 0.14, 8, "D3+A3+F4 Eb3+Bb3+G4 D3+Ab3+F4 E3+Bb3+Db4"),
            _Part(_bass, 0.7, 0.5, _DIRE_BASS + "D2 D2 D3 D2 D2 F2 D2 Ab2 " * 2 + "A2 A2 E2 A2 A2 Bb2 A2 E2 " * 2),
            _Part(_bell, 0.17, 0.5, "D5 . . D5 . . Eb5 ."),
            _Part(_theremin, 0.27, 1, _DIRE_TUNE),
        ),
    ),
    # The endings open with a rest, under the fanfare.
    Mood.WON: _Piece(
        92,
        20,
        (
            _Part(_pad, 0.18, 4, "D3+A3+Gb4 G3+B3+D4 Bb3+D4+F4 C4+E4+G4 D3+A3+Gb4"),
            _Part(_bass, 0.5, 4, "D2 G2 Bb1 C2 D2"),
            _Part(_bell, 0.5, 1, ". . . A4  D5 E5 G5 B5  F5 D5 F5 Bb5  G5 E5 G5 C6  D5+A5+D6 - - -"),
        ),
    ),
    Mood.LOST: _Piece(
        72,
        16,
        (
            _Part(_pad, 0.18, 4, "D3+A3+F4 D3+Bb3+G4 E3+A3+Db4 D3+A3+F4"),
            _Part(_bass, 0.5, 4, "D2 G2 A2 D2"),
            _Part(_theremin, 0.3, 1, ". . . A4  Bb4 - A4 G4  E4 - F4 E4  D4 - - -"),
        ),
    ),
}


def _pitch(note: str) -> float:
    semitones = _LETTERS[note[0]] - ("b" in note) + 12 * (int(note[-1]) - 4)
    return 440 * 2 ** ((semitones - _LETTERS["A"]) / 12)


def _add(whole: Wave, start: int, samples: Wave) -> None:
    """What rings past the end is heard at the beginning, so that a loop has no seam."""
    head = samples[: len(whole) - start]
    whole[start : start + len(head)] += head
    whole[: len(samples) - len(head)] += samples[len(head) :]


def compose(mood: Mood) -> Wave:
    tempo, beats, parts = _PIECES[mood]
    beat = 60 / tempo
    dry = np.zeros(round((beats * beat + _LAST_RING * (not mood.loops)) * RATE))
    for part in parts:
        sound, words, steps = cache(part.instrument), part.notes.split(), round(beats / part.step)
        words *= steps // len(words)
        for step, word in enumerate(words):
            held = next(count for count, it in enumerate([*words[step + 1 :], "."], start=1) if it != "-")
            for note in word.split("+") if word not in ".-" else ():
                samples = part.strength * sound(_pitch(note), held * part.step * beat)
                _add(dry, round(step * part.step * beat * RATE), samples)
    whole = dry.copy()
    for later, strength in _ECHO:
        _add(whole, round(later * beat * RATE), strength * dry)
    gain = 10 ** ((LOUDNESS - loudness(whole[: 20 * RATE], 3)) / 20)
    return np.asarray(whole * min(gain, PEAK / np.abs(whole).max()))


@cache
def recording(mood: Mood) -> bytes:
    return pcm(compose(mood))
