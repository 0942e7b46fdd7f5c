"""A pool of light that glides from fight to fight, to lead the eye across a busy board."""

from functools import lru_cache
from math import exp

import pygame
from pygame import Vector2

from levels.deck import Point
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import smooth, span
from znutar.window.toolkit import theme

_SHADE = 0.35
_RADIUS = 22  # in the deck's units
_EASING_SECONDS = 0.12
_DIMMING_SECONDS = 0.25


class Spotlight:
    def __init__(self) -> None:
        self._centre = Vector2()
        self._strength = 0.0

    def follow(self, target: Point | None, seconds: float) -> None:
        """Move towards a point of the deck. With none, the house lights come up."""
        step = 1 - exp(-max(0, seconds) / _EASING_SECONDS)
        if target:
            self._centre = self._centre.lerp(target, step if self._strength > 0.05 else 1)
        self._strength += ((target is not None) - self._strength) * (1 - exp(-max(0, seconds) / _DIMMING_SECONDS))

    def draw(self, frame: Frame) -> None:
        if self._strength < 0.05:
            return
        camera, whole, shade = frame.board.camera, frame.viewport, _SHADE * self._strength
        pool = _pool(round(2 * min(_RADIUS * camera.scale, 0.7 * whole.height)))
        pool.set_alpha(round(255 * shade))
        lit = pool.get_rect(center=camera.to_screen((self._centre.x, self._centre.y)))
        frame.surface.blit(pool, lit)
        for left, top, right, bottom in (
            (whole.left, whole.top, whole.right, lit.top),
            (whole.left, lit.bottom, whole.right, whole.bottom),
            (whole.left, lit.top, lit.left, lit.bottom),
            (lit.right, lit.top, whole.right, lit.bottom),
        ):
            if left < right and top < bottom:
                frame.veil(theme.SPACE, shade, whole.clip(left, top, right - left, bottom - top))


@lru_cache(maxsize=2)
def _pool(side: int) -> pygame.Surface:
    """Darkness with a soft round hole. It is painted small, since stretching blurs it for free."""
    small = pygame.Surface((96, 96), pygame.SRCALPHA)
    small.fill(theme.SPACE)
    for radius in range(46, 0, -1):
        pygame.draw.circle(small, (*theme.SPACE, round(255 * smooth(span(radius, 24, 47)))), (48, 48), radius)
    return pygame.transform.smoothscale(small, (side, side))
