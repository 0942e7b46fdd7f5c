"""Tells a trackpad from a mouse's wheel, which SDL reports alike."""

import pygame

_GESTURE_GAP = 0.3
"""Seconds. In mid-gesture a trackpad may happen to send a whole step, as a wheel does."""


class Wheel:
    def __init__(self) -> None:
        self._gesture_left = 0.0

    def update(self, seconds: float) -> None:
        self._gesture_left -= seconds

    def read(self, event: pygame.Event) -> pygame.Event:
        """With `x` and `y` in fractions of a step, and `pans` if it is two fingers sliding and Ctrl is not held."""
        x, y = getattr(event, "precise_x", event.x), getattr(event, "precise_y", event.y)
        if x or y != round(y) or self._gesture_left > 0:
            self._gesture_left = _GESTURE_GAP
        zooms = pygame.key.get_mods() & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        return pygame.Event(event.type, x=x, y=y, pans=self._gesture_left > 0 and not zooms)
