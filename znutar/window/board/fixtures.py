"""Furniture that changes in play."""

from typing import Protocol

import pygame


class Fixture(Protocol):
    """It stands at the foot of its area, in place of the props. Two that look alike must be equal."""

    @property
    def share(self) -> float:
        """How much of the area's height it keeps clear of pieces."""

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None: ...
