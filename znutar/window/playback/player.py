"""Runs the beats against the clock."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import pygame

from game.engine.events import Event
from game.view import View
from znutar.window.board import Board
from znutar.window.board.wreck import draw_wreck
from znutar.window.playback.beat import Beat, PlaybackAdditions
from znutar.window.playback.frame import Frame
from znutar.window.playback.moving_pieces import MovingPieces
from znutar.window.playback.script import script
from znutar.window.playback.spotlight import Spotlight
from znutar.window.toolkit import lettering
from znutar.window.toolkit.sound import Sounds

# Up to this many seconds play at full length. What is beyond is squeezed, so that no turn passes the longest.
_UNHURRIED, _LONGEST = 4.5, 10.0
# A turn with many reveals hurries even those, but only this much.
_GENTLE_PACE = 1.35
# Questions cut a fight into many steps, and each would otherwise take the time of a whole turn.
_QUESTIONED_PACE = 1.5


class Playback:
    """Shows `events`, which lead from `before` to `after`: one step's, or a whole half-turn's."""

    def __init__(
        self,
        additions: PlaybackAdditions,
        board: Board,
        before: View,
        events: Sequence[Event],
        after: View,
        sounds: Sounds,
    ) -> None:
        self.view = before
        """The position as shown so far."""
        self._additions, self._board = additions, board
        self._after = after
        self._sounds = sounds
        self._count = len(events)
        self._unshown = set(range(len(events)))
        self._script = deque(script(additions, before, events))
        self._pace = _pace(sum(beat.seconds for beat, _ in self._script if beat.hurried))
        self._gentle_pace = min(_GENTLE_PACE, _pace(sum(beat.seconds for beat, _ in self._script if not beat.hurried)))
        if before.question or after.question:
            self._pace *= _QUESTIONED_PACE
        self._previous: Beat[Event] | None = None
        self._spotlight = Spotlight()
        self._begin()

    @property
    def done(self) -> bool:
        return not self._script

    @property
    def shown(self) -> int:
        """How many of the events have been shown. A volley is shown out of order, so this stops at the first gap."""
        return min(self._unshown, default=self._count)

    def update(self, seconds: float) -> None:
        self._advance(seconds)
        area = self._script[0][0].focus if self._script else None
        self._spotlight.follow(self._board.deck.rooms[area].space.centre if area else None, seconds)

    def _advance(self, seconds: float) -> None:
        while self._script:
            beat, places = self._script[0]
            length = self._length(beat)
            self._share += seconds / length
            if self._share >= beat.lands:
                self.view = beat.after
                self._unshown.difference_update(places)
            if self._share < 1:
                # Only here, so that a long gap between frames does not sound all its beats at once.
                while self._cues and self._cues[0][0] <= self._share:
                    self._sounds.play(self._cues.popleft()[1])
                return
            seconds = (self._share - 1) * length
            self._previous, _ = self._script.popleft()
            self._begin()

    def skip(self) -> None:
        self._script.clear()
        self._begin()

    def draw(self, surface: pygame.Surface) -> None:
        board = self._board
        if self.done:
            self._additions.draw_still(surface, board, self.view)
            return
        beat, _ = self._script[0]
        frame = self._pieces.frame(surface, self._share)
        with board.clipped(surface):
            if self._additions.wrecked(beat.before):
                draw_wreck(surface, board)
            else:
                board.draw_ship(surface)
                beat.draw_under(frame)
                self._pieces.draw(frame)
            self._spotlight.draw(frame)
            if beat.aftermath and self._previous and self._previous.focus:
                self._previous.linger(replace(frame, share=1))
            self._additions.draw_over(surface, board, self.view)
            beat.draw_over(frame)
            self._draw_caption(frame, beat)

    def _begin(self) -> None:
        """Set up the next beat, or else the final position."""
        if self.done:
            self.view = self._after
            self._unshown.clear()
            return
        beat, _ = self._script[0]
        self._share = 0.0
        self._pieces = MovingPieces(self._additions, self._board, beat)
        self._cues = deque(sorted(beat.sounds))
        self._captions = beat.caption(), beat.sequel() or beat.caption()
        if area := beat.focus:
            self._board.reveal(area)

    def _length(self, beat: Beat[Event]) -> float:
        return beat.seconds / (self._pace if beat.hurried else self._gentle_pace)

    def _draw_caption(self, frame: Frame, beat: Beat[Event]) -> None:
        if not (caption := self._captions[frame.share >= beat.lands]):
            return
        inside = frame.viewport.inflate(-12 * frame.unit, -12 * frame.unit)
        picture = lettering.caption(caption, frame.unit, inside.width)
        rect = picture.get_rect(midbottom=inside.midbottom)
        if (area := beat.focus) and rect.colliderect(self._board.area_rect(area)):
            rect.top = inside.top
        frame.surface.blit(picture, rect)


def _pace(seconds: float) -> float:
    """How many times faster than normal to play beats that add up to `seconds`."""
    if seconds <= _UNHURRIED:
        return 1.0
    extra, room = seconds - _UNHURRIED, _LONGEST - _UNHURRIED
    return seconds / (_UNHURRIED + room * extra / (extra + room))
