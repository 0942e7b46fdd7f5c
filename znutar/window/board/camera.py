"""Maps between the deck's units and the screen's pixels."""

import pygame

from levels.deck import Box, Point

_MARGIN = 0.8
# However big the ship, one can zoom in until the viewport is this many units high: about two rooms.
_CLOSEST_VIEW = 22


class Camera:
    """`scale` is in pixels to the unit. `origin`, where the deck's (0, 0) falls, is kept to whole pixels."""

    def __init__(self, bounds: Box, viewport: pygame.Rect) -> None:
        self.bounds = bounds.grown(_MARGIN)
        self.viewport = pygame.Rect(viewport)
        self.zoom = 1.0
        self._centre = self.bounds.centre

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
        self.zoom = 1.0
        self.clamp()

    def resize(self, viewport: pygame.Rect) -> None:
        self.viewport = pygame.Rect(viewport)
        self.clamp()

    def zoom_by(self, factor: float, about: Point | None = None) -> None:
        """Zoom in (above 1) or out, keeping what is under the pixel `about` in its place."""
        x, y = about or self.viewport.center
        before = self.scale
        self.zoom = min(self.max_zoom, max(1.0, self.zoom * factor))
        shift = 1 - self.scale / before
        self.pan((x - self.viewport.centerx) * shift, (y - self.viewport.centery) * shift)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the ship by some pixels."""
        self.look_at((self._centre[0] - dx / self.scale, self._centre[1] - dy / self.scale))

    def look_at(self, point: Point) -> None:
        self._centre = point
        self.clamp()

    def clamp(self) -> None:
        """Keep the zoom in range and the ship in view. Every other method already does this."""
        self.zoom = min(self.max_zoom, max(1.0, self.zoom))
        left, top, right, bottom = self.bounds
        self._centre = (
            _within(self._centre[0], left, right, self.viewport.width / self.scale),
            _within(self._centre[1], top, bottom, self.viewport.height / self.scale),
        )


def _within(centre: float, low: float, high: float, seen: float) -> float:
    return (low + high) / 2 if seen >= high - low else min(high - seen / 2, max(low + seen / 2, centre))


def pixels(box: Box, scale: float) -> pygame.Rect:
    """A box at a scale. Boxes that share an edge get rects that share it."""
    left, top, right, bottom = (round(edge * scale) for edge in box)
    return pygame.Rect(left, top, right - left, bottom - top)
