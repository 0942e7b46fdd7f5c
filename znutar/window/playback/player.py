"""Runs the beats against the clock."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import pygame

from game.engine.events import Event
from game.view import View
from znutar.window.board import overlays
from znutar.window.board.wreck import draw_wreck
from znutar.window.playback.beat import Beat, PlaybackAdditions
from znutar.window.playback.director import Director
from znutar.window.playback.fight_cards import fights_of
from znutar.window.playback.fight_panel import Moment
from znutar.window.playback.frame import Frame
from znutar.window.playback.moving_pieces import MovingPieces
from znutar.window.playback.script import script
from znutar.window.toolkit import lettering, theme

# Up to this many seconds play at full length. What is beyond is squeezed, so that no turn passes the longest.
_UNHURRIED, _LONGEST = 4.5, 10.0
# A turn with many reveals hurries even those, but only this much.
_GENTLE_PACE = 1.35
# Questions cut a fight into many steps, and each would otherwise take the time of a whole turn.
_QUESTIONED_PACE = 1.5
# The camera sets off this many seconds early, to be at a fight before its dice land.
_HEAD_START = 0.3


class Playback:
    """Shows `events`, which lead from `before` to `after`: one step's, or a whole half-turn's."""

    def __init__(
        self, additions: PlaybackAdditions, director: Director, before: View, events: Sequence[Event], after: View
    ) -> None:
        self.view = before
        """The position as shown so far."""
        self._additions, self._board = additions, director.board
        self._after = after
        self._director = director
        self._count = len(events)
        self._unshown = set(range(len(events)))
        self._script = deque(script(additions, before, events))
        self._pace = _pace(sum(beat.seconds for beat, _ in self._script if beat.hurried))
        self._gentle_pace = min(_GENTLE_PACE, _pace(sum(beat.seconds for beat, _ in self._script if not beat.hurried)))
        if before.question or after.question:
            self._pace *= _QUESTIONED_PACE
        self._looked_to = 0
        self._fights = deque(fights_of([beat for beat, _ in self._script]))
        self._begin()

    @property
    def done(self) -> bool:
        return not self._script

    @property
    def shown(self) -> int:
        """How many of the events have been shown. A volley is shown out of order, so this stops at the first gap."""
        return min(self._unshown, default=self._count)

    @property
    def shown_ahead(self) -> list[int]:
        """The events beyond that gap that have been shown, counted from it."""
        gap = self.shown
        return [place - gap for place in range(gap, self._count) if place not in self._unshown]

    def update(self, seconds: float) -> None:
        """`seconds` are real ones."""
        self._advance(seconds)
        if self.done:
            return
        (beat, _), fight, director = self._script[0], self._fights[0], self._director
        length = self._length(beat)
        if self._share >= max(beat.lands, 0.6) and (1 - self._share) * length < _HEAD_START:
            self._look_ahead(1)
        director.show_fight(Moment(fight, self._share) if fight else None, length, seconds)
        director.caption.offer("" if fight else beat.told(self._share), director.clock)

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
                    self._director.sounds.play(self._cues.popleft()[1])
                return
            seconds = (self._share - 1) * length
            self._script.popleft()
            self._fights.popleft()
            self._begin()

    def skip(self) -> None:
        self._script.clear()
        self._director.rest()
        self._director.bubble.hush()
        self._begin()

    def draw(self, surface: pygame.Surface) -> None:
        board, director = self._board, self._director
        if self.done:
            self._additions.draw_still(surface, board, self.view)
            return
        beat, _ = self._script[0]
        with board.clipped(surface):
            with board.camera.lens(surface):
                calm = director.settings().reduced_motion
                frame = self._pieces.frame(surface, self._share, calm=calm, flashes=self._flashes and not calm)
                if self._additions.wrecked(beat.before):
                    draw_wreck(surface, board)
                else:
                    board.draw_ship(surface)
                    beat.draw_under(frame)
                    for area in beat.battlefield:
                        overlays.outline_area(surface, board, area, theme.ACCENT)
                    self._pieces.draw(frame)
                if not beat.in_front:
                    beat.draw_over(frame)
            self._additions.draw_over(surface, board, self.view)
            if moment := director.panel.moment:
                director.panel.draw(frame, moment.beat.told(moment.share))
            if beat.in_front:
                beat.draw_over(frame)
            caption = None if self._fights[0] else self._draw_caption(frame, beat)
            if director.bubble.line:
                director.bubble.draw(surface, self.view, [*self._stage(frame, beat), *filter(None, [caption])])

    def _stage(self, frame: Frame, beat: Beat[Event]) -> list[pygame.Rect]:
        """What a speech bubble must leave clear: the fight panel, and wherever pieces are on the move."""
        if beat.in_front:
            return [frame.viewport]
        panel, walked = self._director.panel, {area for path in beat.paths.values() for area in path}
        return [
            *([panel.rect] if panel.moment else []),
            *map(self._board.area_rect, {*walked, *beat.battlefield}),
            *(stack.rect for places in (frame.old, frame.new) for stack in places.values()),
        ]

    def _begin(self) -> None:
        """Set up the next beat, or else the final position."""
        if self.done:
            self.view = self._after
            self._unshown.clear()
            self._director.clear()
            return
        beat, _ = self._script[0]
        self._share = 0.0
        self._pieces = MovingPieces(self._additions, self._board, beat)
        self._cues = deque(sorted(beat.sounds))
        self._flashes = beat.flashes and self._director.allow_flash()
        self._look_ahead(0)

    def _look_ahead(self, place: int) -> None:
        """Send the camera to the beat at `place` in the script, unless that has been done."""
        coming = list(islice(self._script, place, None)) if self._looked_to != len(self._script) - place else []
        if coming:
            self._looked_to = len(coming)
            self._director.look_ahead([(beat, self._length(beat)) for beat, _ in coming])

    def _length(self, beat: Beat[Event]) -> float:
        """In real seconds."""
        pace = self._pace if beat.hurried else self._gentle_pace
        return max(beat.shortest, beat.seconds / pace / self._director.settings().speed)

    def _draw_caption(self, frame: Frame, beat: Beat[Event]) -> pygame.Rect | None:
        if not (caption := self._director.caption.value):
            return None
        inside = frame.viewport.inflate(-12 * frame.unit, -12 * frame.unit)
        picture = lettering.caption(caption, frame.unit, inside.width)
        rect = picture.get_rect(midbottom=inside.midbottom)
        panel = self._director.panel
        if panel.moment:
            rect.top = rect.top if panel.at_top else inside.top
        elif (area := beat.focus) and rect.colliderect(self._board.area_rect(area)):
            rect.top = inside.top
        return frame.surface.blit(picture, rect)


def _pace(seconds: float) -> float:
    """How many times faster than normal to play beats that add up to `seconds`."""
    if seconds <= _UNHURRIED:
        return 1.0
    extra, room = seconds - _UNHURRIED, _LONGEST - _UNHURRIED
    return seconds / (_UNHURRIED + room * extra / (extra + room))
