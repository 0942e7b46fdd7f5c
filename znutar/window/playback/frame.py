"""What a beat draws with. All places are worked out afresh from the camera, so zoom, pan and resize just work."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.pieces import AreaId
from levels.deck import Point
from znutar.planning.tokens import TokenKey
from znutar.window.board import Board, Stack
from znutar.window.playback.motion import spring, swell
from znutar.window.toolkit.theme import Colour


class Pose(NamedTuple):
    shift: Point = (0, 0)
    scale: float = 1
    tilt: float = 0


@dataclass(frozen=True)
class Frame:
    surface: pygame.Surface
    board: Board
    share: float
    """How much of the beat has passed."""
    old: Mapping[TokenKey, Stack]
    new: Mapping[TokenKey, Stack]
    """Where each piece stands before the beat, and after it."""
    calm: bool
    """Whether nothing may shake, spin or bounce."""
    flashes: bool
    """Whether this beat may have its flash."""

    @property
    def viewport(self) -> pygame.Rect:
        return self.board.camera.viewport

    @property
    def unit(self) -> float:
        """For lettering and cards, which keep their size under zoom: one pixel of the smallest window."""
        return max(0.3, min(self.viewport.width / 980, self.viewport.height / 670))

    @property
    def size(self) -> int:
        """For whatever belongs on the deck: the size of a token."""
        return self.board.token_size

    def spot(self, key: TokenKey, area: AreaId | None = None, *, after: bool = False) -> Vector2:
        """Where a piece stands before the beat, or `after` it. Failing that, the middle of `area`."""
        first, second = (self.new, self.old) if after else (self.old, self.new)
        if stack := first.get(key) or second.get(key):
            return Vector2(stack.rect.center)
        return Vector2(self.board.area_anchor(area) if area else self.viewport.center)

    def pop(self, share: float) -> float:
        """The scale of something that springs up."""
        return float(share > 0) if self.calm else spring(share)

    def glow(self, share: float) -> int:
        """The alpha of a tint that flares up and dies down. With no flash allowed, it is faint and steady."""
        return round(160 * swell(share)) if self.flashes else 40 * self.calm

    def stamp(
        self, picture: pygame.Surface, centre: Point | Vector2, scale: float = 1, tilt: float = 0, opacity: float = 1
    ) -> None:
        """Scaling a finished picture is far cheaper than rendering its drawing at a new size in every frame."""
        if scale <= 0.02 or opacity <= 0.02:
            return
        if tilt and not self.calm:
            picture = pygame.transform.rotozoom(picture, tilt, scale)
        elif abs(scale - 1) > 0.005:
            picture = pygame.transform.smoothscale_by(picture, scale)
        elif opacity < 1:
            picture = picture.copy()
        if opacity < 1:
            picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, (round(centre[0] - picture.width / 2), round(centre[1] - picture.height / 2)))

    def veil(self, colour: Colour, opacity: float, rect: pygame.Rect | None = None) -> None:
        """Wash the whole board, or `rect`, with a colour."""
        rect = self.viewport if rect is None else rect
        if opacity > 0.01:
            wash = _wash(self.viewport.size, colour)
            wash.set_alpha(round(255 * opacity))
            self.surface.blit(wash, rect, ((0, 0), rect.size))


@lru_cache(maxsize=3)
def _wash(size: tuple[int, int], colour: Colour) -> pygame.Surface:
    wash = pygame.Surface(size)
    wash.fill(colour)
    return wash
