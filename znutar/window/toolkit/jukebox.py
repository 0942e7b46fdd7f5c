"""Plays the music of a mood, and fades from one mood to the next."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import pygame

from znutar.window.toolkit import mixer, music
from znutar.window.toolkit.music import Mood

FADE = 2.5
"""Seconds for one piece to give way to another."""
LEAST_STAY = 10.0
"""Seconds. A fight may swing to and fro, but the music does not."""
_VOLUME_FADE = 1.0
_LONGEST_STEP = 1 / 30
"""Seconds. After a slow frame a fade runs late, because to catch up would click."""

# numpy works without the interpreter's lock, so frames go on while a piece is made.
_composer = ThreadPoolExecutor(1, "composer")


@dataclass
class _Track:
    sound: pygame.mixer.Sound
    presence: float = 0.0


class Jukebox:
    def __init__(self) -> None:
        self.mood: Mood | None = None
        self._stayed = self._volume = 0.0
        self._recordings: dict[Mood, Future[bytes]] = {}
        self._tracks: dict[Mood, _Track] = {}

    @property
    def playing(self) -> bool:
        return mixer.is_open() and any(track.sound.get_num_channels() for track in self._tracks.values())

    def update(self, seconds: float, wanted: Mood | None, volume: float) -> None:
        self._choose(seconds, wanted)
        step = min(seconds, _LONGEST_STEP)
        self._volume = _towards(self._volume, volume, step / _VOLUME_FADE)
        if self.mood and volume and self.mood not in self._tracks:
            self._start(self.mood)
        # The old piece plays on until the new one has been made.
        waiting = self.mood is not None and self.mood not in self._tracks
        for mood, track in list(self._tracks.items()):
            if not waiting:
                track.presence = _towards(track.presence, mood is self.mood, step / FADE)
            if not (track.presence or mood is self.mood) or not (volume or self._volume):
                del self._tracks[mood]
            if mixer.is_open():
                track.sound.set_volume(track.presence * self._volume)
                if mood not in self._tracks:
                    track.sound.stop()

    def _choose(self, seconds: float, wanted: Mood | None) -> None:
        self._stayed += seconds
        swings = self.mood and self.mood.loops and wanted and wanted.loops
        if wanted is not self.mood and not (swings and self._stayed < LEAST_STAY):
            self.mood, self._stayed = wanted, 0.0

    def _start(self, mood: Mood) -> None:
        if mood not in self._recordings:
            self._recordings[mood] = _composer.submit(music.recording, mood)
        if self._recordings[mood].done():
            sound = mixer.sound(self._recordings[mood].result())
            sound.set_volume(0)
            sound.play(loops=-1 if mood.loops else 0)
            self._tracks[mood] = _Track(sound)


def _towards(value: float, goal: float, step: float) -> float:
    return min(max(goal, value - step), value + step)
