"""Finds places for badges that hide no name, no piece and no other badge."""

from collections.abc import Sequence
from itertools import product

import pygame
from pygame import Vector2

from game.pieces import AreaId
from znutar.window.board.tokens import Stack
from znutar.window.board.view import Board

# What a covered pixel costs, in pixels of distance from the best place.
_NAME, _BADGE, _PIECE, _OWN_PIECE = 1000.0, 5.0, 1.0, 0.06
_STEP = 3


class Placer:
    """It remembers the places that it has given, so make one for each picture."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._taken = [(rect, _NAME) for rect in board.name_rects()] + [(it.rect, _PIECE) for it in board.stacks]

    def by_stack(self, stack: Stack, size: tuple[int, int]) -> pygame.Rect:
        """At its foot if there is room, and otherwise as near as can be."""
        best = pygame.Rect((0, 0), size).move_to(midtop=stack.rect.midbottom).move(0, -size[1] // 4)
        return self._place(best, stack.rect.inflate(2 * size[0], 4 * size[1]), stack.rect)

    def in_area(self, area: AreaId, size: tuple[int, int]) -> pygame.Rect:
        """At the bottom left, since the pieces' counts hang at the right."""
        space = self._board.area_rect(area).inflate(1.5 * self._board.camera.scale, 1.5 * self._board.camera.scale)
        return self._place(pygame.Rect((0, 0), size).move_to(bottomleft=space.bottomleft), space, None)

    def _place(self, best: pygame.Rect, within: pygame.Rect, own: pygame.Rect | None) -> pygame.Rect:
        within = within.union(best)
        near = [(rect, _OWN_PIECE if rect is own else cost) for rect, cost in self._taken if rect.colliderect(within)]
        if own:  # A badge may lap its own piece's rim, but not its face.
            near.append((own.scale_by(0.5), _BADGE))
        place = best
        if _covered(best, near):
            step = max(_STEP, max(within.size) // 32)
            lefts = range(within.left, within.right - best.width + 1, step)
            tops = range(within.top, within.bottom - best.height + 1, step)
            places = [best, *(pygame.Rect(corner, best.size) for corner in product(lefts, tops))]
            aim, pull = Vector2((own or best).center), 1 if own else 0.2
            place = min(places, key=lambda rect: _covered(rect, near) + pull * aim.distance_to(rect.center))
        self._taken.append((place, _BADGE))
        return place


def _covered(rect: pygame.Rect, others: Sequence[tuple[pygame.Rect, float]]) -> float:
    return sum((part := rect.clip(other)).w * part.h * cost for other, cost in others if rect.colliderect(other))
