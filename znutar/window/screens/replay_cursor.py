"""A place in a game's history, and the playing of it. It reads what was recorded, and runs no rule or bot."""

from itertools import accumulate

from game.engine.events import Event
from game.view import View
from znutar.session import Session
from znutar.window.board import Board
from znutar.window.playback import Playback
from znutar.window.screens.extension import LevelAdditions
from znutar.window.toolkit.sound import Sounds


class ReplayCursor:
    def __init__(self, additions: LevelAdditions, session: Session, board: Board, sounds: Sounds) -> None:
        self.halves = tuple(session.history)
        self.last = len(self.halves) - 1
        self.place = 0
        """The last half that has been shown in full."""
        self.playing = False
        self.playback: Playback | None = None
        """The half after `place`, part of the way through."""
        self._views = [session.view_after(half) for half in self.halves]
        self._events = [event for half in self.halves for event in half.events]
        self._ends = list(accumulate(len(half.events) for half in self.halves))
        self._additions, self._board = additions, board
        self._sounds = sounds

    @property
    def view(self) -> View:
        return self.playback.view if self.playback else self._views[self.place]

    @property
    def showing(self) -> int:
        """The half that is being played, or else the one just played."""
        return self.place + bool(self.playback)

    @property
    def events(self) -> list[Event]:
        """All that has happened so far."""
        return self._events[: self._ends[self.place] + (self.playback.shown if self.playback else 0)]

    def seek(self, place: int) -> None:
        self.place, self.playback, self.playing = max(0, min(place, self.last)), None, False

    def step(self, by: int) -> None:
        self.seek((self.showing if by < 0 else self.place) + by)

    def toggle(self) -> None:
        if self.place == self.last:
            self.seek(0)
        self.playing = not self.playing

    def update(self, seconds: float) -> None:
        if not self.playing:
            return
        if not self.playback and self.place < self.last:
            after = self.place + 1
            self.playback = Playback(
                self._additions, self._board, self.view, self.halves[after].events, self._views[after], self._sounds
            )
        if self.playback:
            self.playback.update(seconds)
            if self.playback.done:
                self.place, self.playback = self.place + 1, None
        self.playing = self.place < self.last
