"""Where a panel can lie over the map and hide the least."""

from collections.abc import Collection, Iterable, Sequence

import pygame

from game.pieces import AreaId
from znutar.window.board.view import Board

_PLACES = ("bottomleft", "topleft", "bottomright", "topright", "midbottom", "midtop")
_COSTS = {"crew": 6, "monster": 8}
_WANTED, _VITAL = 3, 100


def clear_spot(
    board: Board, size: tuple[int, int], wanted: Collection[AreaId] = (), vital: Collection[AreaId] = ()
) -> pygame.Rect:
    """By an edge of the map. It keeps off the `vital` areas above all, then off the fighters and the `wanted` areas."""
    costs = [(stack.rect, _COSTS.get(stack.tokens[0].kind, 1)) for stack in board.stacks]
    costs += [(board.area_rect(area), cost) for areas, cost in ((wanted, _WANTED), (vital, _VITAL)) for area in areas]
    stage = board.camera.viewport.inflate(-8, -8)
    spots = (pygame.Rect((0, 0), size).move_to(**{place: getattr(stage, place)}) for place in _PLACES)
    return least_covering(spots, costs)


def least_covering(spots: Iterable[pygame.Rect], costs: Sequence[tuple[pygame.Rect, int]]) -> pygame.Rect:
    """The first of `spots` that hides the least. Each of `costs` is a rect, and what one hidden pixel of it costs."""
    return min(spots, key=lambda spot: sum(cost * spot.clip(it).width * spot.clip(it).height for it, cost in costs))
