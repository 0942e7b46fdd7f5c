"""The throng behind a stack of monsters, which makes many look like many."""

import random
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

import pygame

from znutar.window.board.tokens import Stack
from znutar.window.toolkit import art, theme

_SLIME = theme.mix(theme.MONSTER, theme.INK, 0.6)
_SLIMY_FROM = 5
# Where bodies stand, from the middle of a square and in shares of its side, in the order in which they are added.
_BEHIND = ((-0.27, -0.2), (0.27, -0.2), (-0.3, 0.2), (0.3, 0.2), (0, -0.28))
_BESIDE = ((-0.2, 0.18), (0.22, -0.18), (0.26, 0.24), (-0.26, -0.22), (0, 0), (0, -0.3), (0.38, 0), (-0.38, 0))
_BODY, _OVERHANG = 0.66, 0.25


def throng(stack: Stack) -> Iterator[tuple[int, pygame.Surface, pygame.Rect]]:
    """Pictures, each with its layer and its place: the slime of all the swarms goes below all their bodies."""
    if stack.tokens[0].kind != "monster" or not stack.tokens[1:]:
        return
    size, squares = stack.rect.width, (*stack.spill, stack.rect)
    # The stack's own picture shows two, and the rest are dealt round the squares.
    bodies = [(token.art, token.stunned) for token in stack.tokens[2 if stack.tokens[2:] or not stack.spill else 1 :]]
    for place, square in enumerate(squares):
        spots = _BEHIND if square is stack.rect else _BESIDE
        picture = _bodies(tuple(bodies[place :: len(squares)][: len(spots)]), spots, size)
        rect = picture.get_rect(center=square.center)
        yield 1, picture, rect
        if len(stack.tokens) >= _SLIMY_FROM:
            yield 0, _slime(picture.width, size, place % 3), rect


@lru_cache(maxsize=256)
def body(stage: str, size: int, stunned: bool) -> pygame.Surface:
    """A monster without the margin round it, and the young ones larger, so that a crowd of them is dense."""
    whole = art.monster(stage, size if stage == "adult" else size * 1.2, stunned)
    return whole.subsurface(whole.get_bounding_rect())


@lru_cache(maxsize=256)
def _bodies(bodies: tuple[tuple[str, bool], ...], spots: tuple[tuple[float, float], ...], size: int) -> pygame.Surface:
    side = size + 2 * ceil(size * _OVERHANG)
    picture = pygame.Surface((side, side), pygame.SRCALPHA)
    for (x, y), (stage, stunned) in sorted(zip(spots, bodies, strict=False), key=lambda placed: placed[0][1]):
        one = body(stage, round(size * _BODY), stunned)
        picture.blit(one, one.get_rect(center=(side / 2 + x * size, side / 2 + y * size)))
    return picture


@lru_cache(maxsize=32)
def _slime(side: int, size: int, seed: int) -> pygame.Surface:
    picture, dice = pygame.Surface((side, side), pygame.SRCALPHA), random.Random(seed)
    picture.fill((*_SLIME, 0))
    middle = pygame.Vector2(side / 2)
    pygame.draw.aacircle(picture, _SLIME, middle, size * 0.5)
    for angle in range(0, 360, 45):
        reach = size * (0.46 if angle % 90 else 0.38)
        blob = middle + pygame.Vector2(reach, 0).rotate(angle + dice.uniform(-10, 10))
        pygame.draw.aacircle(picture, _SLIME, blob, size * dice.uniform(0.18, 0.26))
    return picture
