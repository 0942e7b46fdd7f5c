"""Maps between the deck's units and the screen's pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple

import pygame

from levels.deck import Box, Point
from znutar.window.toolkit import theme

_MARGIN = 0.8
# However big the ship, one can zoom in until the viewport is this many units high: about two rooms.
_CLOSEST_VIEW = 22
# A zoom by less than this is one of many, as from a trackpad. The ship is painted again only after a pause in them.
_SMALL_STEP, _PAUSE = 1.25, 0.15


class Shot(NamedTuple):
    zoom: float
    centre: Point


class _Glide(NamedTuple):
    start: Shot
    end: Shot
    seconds: float
    passed: float = 0.0


class Camera:
    """`scale` is in pixels to the unit. `origin`, where the deck's (0, 0) falls, is kept to whole pixels."""

    def __init__(self, bounds: Box, viewport: pygame.Rect) -> None:
        self.bounds = bounds.grown(_MARGIN)
        self.viewport = pygame.Rect(viewport)
        self.zoom = 1.0
        self._centre = self.bounds.centre
        self.taken_over = False
        """Whether the player has moved it himself since it was last told to `go_back`."""
        self._own: Shot | None = None
        """The player's own view, while it is led elsewhere."""
        self._glide: _Glide | None = None
        self._drawn: Shot | None = None
        """While the zoom is changing, the view that is drawn and then stretched to fit."""
        self._pause = 0.0

    @property
    def shot(self) -> Shot:
        return Shot(self.zoom, self._centre)

    @property
    def whole_ship(self) -> Shot:
        return Shot(1.0, self.bounds.centre)

    @property
    def destination(self) -> "Camera":
        """As it will be when it comes to rest."""
        return self._at(self._glide.end) if self._glide else self

    @property
    def led(self) -> bool:
        return self._own is not None

    @property
    def stretched(self) -> bool:
        """If so, anything that is drawn at `scale`, and not through the `lens`, is drawn at a size never used again."""
        return self._drawn is not None

    @property
    def moving(self) -> bool:
        return bool(self._glide or self._drawn)

    @property
    def fit_scale(self) -> float:
        return min(max(1, self.viewport.width) / self.bounds.width, max(1, self.viewport.height) / self.bounds.height)

    @property
    def max_zoom(self) -> float:
        return max(1, min(self.viewport.size) / _CLOSEST_VIEW / self.fit_scale)

    @property
    def scale(self) -> float:
        return self.fit_scale * self.zoom

    @property
    def origin(self) -> tuple[int, int]:
        (x, y), scale = self._centre, self.scale
        return round(self.viewport.centerx - x * scale), round(self.viewport.centery - y * scale)

    def to_screen(self, point: Point) -> Point:
        (x, y), scale = self.origin, self.scale
        return x + point[0] * scale, y + point[1] * scale

    def to_deck(self, pixel: Point) -> Point:
        (x, y), scale = self.origin, self.scale
        return (pixel[0] - x) / scale, (pixel[1] - y) / scale

    def rect(self, box: Box) -> pygame.Rect:
        return pixels(box, self.scale).move(self.origin)

    def fit(self) -> None:
        """Show the whole ship."""
        self._take_over()
        self._drawn = None
        self._show(self.whole_ship)

    def resize(self, viewport: pygame.Rect) -> None:
        self.viewport = pygame.Rect(viewport)
        self.clamp()

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom in (above 1) or out, keeping what is under the pixel `about` in its place."""
        x, y = about or self.viewport.center
        self._take_over()
        before, small = self.scale, 1 / _SMALL_STEP < factor < _SMALL_STEP
        self._drawn = (self._drawn or self.shot) if small else None
        self.zoom = min(self.max_zoom, max(1.0, self.zoom * factor))
        shift = 1 - self.scale / before
        self.pan((x - self.viewport.centerx) * shift, (y - self.viewport.centery) * shift)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the ship by some pixels."""
        self._take_over()
        self._show(Shot(self.zoom, (self._centre[0] - dx / self.scale, self._centre[1] - dy / self.scale)))

    def look_at(self, point: Point) -> None:
        self.arrive()
        self._show(Shot(self.zoom, point))

    def lead(self, shot: Shot, seconds: float) -> None:
        """Glide away from the player's own view, which is kept for `go_back`."""
        self._own = self._own or self.destination.shot
        self._start(shot, seconds)

    def go_back(self, seconds: float) -> None:
        if self._own:
            self._start(self._own, seconds)
        self._own, self.taken_over = None, False

    def arrive(self) -> None:
        """Come to rest at once."""
        self._show(self.destination.shot)
        self._glide = self._drawn = None

    def update(self, seconds: float) -> None:
        self._pause -= seconds
        glide = self._glide
        if glide and glide.passed + seconds < glide.seconds:
            self._glide = glide._replace(passed=glide.passed + seconds)
            share = pygame.math.smoothstep(0, 1, self._glide.passed / glide.seconds)
            # The width that is seen changes evenly, so that every point of the ship travels in a straight line.
            zoom = 1 / pygame.math.lerp(1 / glide.start.zoom, 1 / glide.end.zoom, share)
            x, y = pygame.Vector2(glide.start.centre).lerp(glide.end.centre, share)
            self._show(Shot(glide.end.zoom if glide.start.zoom == glide.end.zoom else zoom, (x, y)))
        elif glide or self._pause <= 0:
            self.arrive()

    @contextmanager
    def lens(self, surface: pygame.Surface) -> Iterator[None]:
        """Draw the board inside this. While the zoom changes, it is drawn at a size that is cached, and stretched."""
        if not self._drawn:
            yield
            return
        shown, seen = self.shot, self._seen()
        if not self.viewport.inflate(2, 2).contains(self._at(self._drawn).rect(self._ship_seen())):
            self._drawn = self.whole_ship
        self._show(self._drawn)
        part = self.rect(seen)
        try:
            yield
        finally:
            self._show(shown)
        _stretch(surface, part, self.viewport)

    def _seen(self) -> Box:
        return Box(*self.to_deck(self.viewport.topleft), *self.to_deck(self.viewport.bottomright))

    def _ship_seen(self) -> Box:
        seen = self._seen()
        return Box(*map(max, seen[:2], self.bounds[:2]), *map(min, seen[2:], self.bounds[2:]))

    def _start(self, shot: Shot, seconds: float) -> None:
        self._glide = _Glide(self.shot, shot, seconds)
        if not seconds:
            self.arrive()
        elif shot.zoom != self.zoom:
            self._drawn = self._drawn or min(self.shot, shot)

    def _take_over(self) -> None:
        self._own, self._glide, self._pause, self.taken_over = None, None, _PAUSE, True

    def _show(self, shot: Shot) -> None:
        self.zoom, self._centre = shot
        self.clamp()

    def _at(self, shot: Shot) -> "Camera":
        other = copy(self)
        other._show(shot)
        return other

    def clamp(self) -> None:
        """Keep the zoom in range and the ship in view. Every other method already does this."""
        self.zoom = min(self.max_zoom, max(1.0, self.zoom))
        left, top, right, bottom = self.bounds
        self._centre = (
            _within(self._centre[0], left, right, self.viewport.width / self.scale),
            _within(self._centre[1], top, bottom, self.viewport.height / self.scale),
        )


def _stretch(surface: pygame.Surface, part: pygame.Rect, viewport: pygame.Rect) -> None:
    """Fill the viewport with a part of itself. Whatever of that part lies outside is empty space."""
    if drawn := part.clip(viewport).clip(surface.get_rect()):
        x, y = viewport.width / part.width, viewport.height / part.height
        picture = surface.subsurface(drawn).copy()
        place = pygame.Rect(
            viewport.left + (drawn.left - part.left) * x,
            viewport.top + (drawn.top - part.top) * y,
            drawn.w * x,
            drawn.h * y,
        ).clip(surface.get_rect())
        if drawn != part:
            surface.fill(theme.SPACE, viewport)
        pygame.transform.scale(picture, place.size, surface.subsurface(place))


def _within(centre: float, low: float, high: float, seen: float) -> float:
    return (low + high) / 2 if seen >= high - low else min(high - seen / 2, max(low + seen / 2, centre))


def pixels(box: Box, scale: float) -> pygame.Rect:
    """A box at a scale. Boxes that share an edge get rects that share it."""
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return pygame.Rect(left, top, right - left, bottom - top)
