"""Leads the camera to the action, in few and calm moves."""

from collections.abc import Iterable, Sequence
from math import dist, inf
from typing import TypeAlias

from pygame import Vector2

from game.engine.events import Event
from game.pieces import AreaId
from levels.deck import Box
from znutar.storage.settings import Settings
from znutar.window.board import Board
from znutar.window.board.camera import Camera, Shot
from znutar.window.playback.beat import Beat

# There is one close zoom, so that the ship and its pieces are painted at just two sizes.
_CLOSE = 1.6
_GLIDE = 0.7
_STAY = 2.0
"""Seconds. A shot takes in all that happens in this time, and so the next move need not come any sooner."""
_WORTHWHILE = 1.2
"""Seconds. It does not move in for less."""
_FASTEST = 2.0
_CLEAR = 0.6
"""The share of the viewport's height that the fight panel leaves."""
_BORDER = 0.5  # in the deck's units

_Coming: TypeAlias = Sequence[tuple[Beat[Event], float]]
"""Beats, each with its length in real seconds."""


class Follower:
    def __init__(self, board: Board) -> None:
        self._board, self._camera = board, board.camera
        self._moved = -inf

    def follow(self, coming: _Coming, now: float, settings: Settings) -> None:
        """The first of the `coming` beats is about to begin."""
        camera, beat = self._camera, coming[0][0]
        if beat.whole_ship:
            self.let_go(settings)
        if beat.whole_ship or camera.taken_over or not (settings.follow_action and beat.areas):
            return
        present = camera.destination
        in_view = present.viewport.inflate(2, 2).contains(present.rect(self._box(beat.areas)))
        if not _glides(settings):
            if not in_view:  # One cut to the whole ship keeps all that follows in sight.
                camera.lead(camera.whole_ship, 0)
            return
        shot, length = self._shot_of(coming)
        closer = shot.zoom > 1.2 * present.zoom
        hidden = bool(beat.fighters) and shot.zoom > 1 and not self._is_clear(present, beat)
        rested = now - self._moved >= _STAY and length >= _WORTHWHILE
        if not in_view or (rested and (closer or (hidden and _is_far(present, shot)))):
            camera.lead(shot, _GLIDE)
            self._moved = now

    def let_go(self, settings: Settings) -> None:
        self._camera.go_back(_GLIDE * _glides(settings))

    def _is_clear(self, camera: Camera, beat: Beat[Event]) -> bool:
        """Whether the fight panel would leave it in sight, at one edge of the map or the other."""
        fight, viewport = camera.rect(self._box(beat.battlefield)), camera.viewport
        return min(fight.bottom - viewport.top, viewport.bottom - fight.top) <= _CLEAR * viewport.height

    def _shot_of(self, coming: _Coming) -> tuple[Shot, float]:
        """The closest that shows the next few seconds, and how many of those there are."""
        beats, length = [], 0.0
        for beat, seconds in coming:
            if length >= _STAY or beat.whole_ship:
                break
            beats.append(beat)
            length += seconds
        close = Camera(self._board.deck.bounds, self._camera.viewport)
        close.zoom = min(close.max_zoom, _CLOSE)
        box, (width, height) = (
            self._box(area for beat in beats for area in beat.areas),
            Vector2(close.viewport.size) / close.scale,
        )
        if box.width > width or box.height > height:
            return close.whole_ship, length
        x, y = box.centre
        if fights := [area for beat in beats if beat.fighters for area in beat.battlefield]:
            y = self._box(fights).centre[1] + (1 - _CLEAR) / 2 * height
        close.look_at((x, min(max(y, box.bottom - height / 2), box.top + height / 2)))
        return close.shot, length

    def _box(self, areas: Iterable[AreaId]) -> Box:
        return Box.around(point for area in areas for point in self._board.deck.rooms[area].walls).grown(_BORDER)


def _is_far(camera: Camera, shot: Shot) -> bool:
    """A nudge is all motion and no gain."""
    return dist(camera.shot.centre, shot.centre) * camera.scale > camera.viewport.height / 10


def _glides(settings: Settings) -> bool:
    return settings.speed <= _FASTEST and not settings.reduced_motion
