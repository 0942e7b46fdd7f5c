"""Repeats a held key. SDL's own repeat takes every key, so that a held E or Enter would play turn after turn."""

import pygame

from znutar.window.toolkit import keys

_ARROWS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
_KEYS = (*_ARROWS, pygame.K_z, pygame.K_y, pygame.K_BACKSPACE, pygame.K_DELETE)
_DELAY, _INTERVAL = 0.35, 0.08


class KeyRepeater:
    def __init__(self) -> None:
        self._held: pygame.Event | None = None
        self._wait = 0.0

    @property
    def holding(self) -> bool:
        return self._held is not None

    def notice(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._held, self._wait = event if keys.plain_key(event) in _KEYS else None, _DELAY

    def stop(self) -> None:
        self._held = None

    def due(self, seconds: float) -> pygame.Event | None:
        """The press to repeat now, if any."""
        if self._held and not pygame.key.get_pressed()[self._held.key]:
            self.stop()
        self._wait -= seconds
        if self._wait > 0:
            return None
        self._wait = _INTERVAL
        return self._held
