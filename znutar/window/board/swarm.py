"""The throng behind a stack of fighters, which makes many look like many."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pygame
from pygame import Vector2

from znutar.window.board.sprites import body
from znutar.window.board.tokens import Stack
from znutar.window.toolkit import theme

_Placed = tuple[pygame.Surface, pygame.Rect]

_SLIME = theme.mix(theme.MONSTER, theme.INK, 0.62)
_SLIMY_FROM = 5
# Where bodies stand, from the middle of a square and in shares of its side, in the order in which they are added.
_BEHIND = ((-0.25, -0.2), (0.27, -0.16), (-0.28, 0.22))
_BESIDE = ((-0.14, 0.14), (0.22, -0.2), (0.28, 0.26), (-0.28, -0.26), (0, -0.04))
_MONSTER, _CREW = 0.74, 0.58


def throng(stacks: Sequence[Stack], space: pygame.Rect, largest: int) -> list[_Placed]:
    """For the stacks of one area, back to front. Bodies overlap, and do not shrink with the squares."""
    crowds = [stack for stack in stacks if stack.tokens[0].kind in ("monster", "crew") and stack.tokens[1:]]
    slime = [
        (puddle := _slime(square.width, place % 3), puddle.get_rect(center=square.center).clamp(space.inflate(4, 4)))
        for stack in crowds
        if stack.tokens[0].kind == "monster" and len(stack.tokens) >= _SLIMY_FROM
        for place, square in enumerate((stack.rect, *stack.spill))
    ]
    bodies = [(picture, rect.clamp(space)) for stack in crowds for picture, rect in _bodies(stack, largest)]
    return [*slime, *sorted(bodies, key=lambda placed: placed[1].bottom)]


def _bodies(stack: Stack, largest: int) -> Iterator[_Placed]:
    """The stack's own picture shows its first two, and the rest are dealt round its squares."""
    monsters, rest = stack.tokens[0].kind == "monster", stack.tokens[2:]
    # A crew member's face behind the stack would seem to own its badge.
    squares = (*stack.spill, *[stack.rect] * monsters)
    size = round(min(stack.rect.width, largest * (_MONSTER if monsters else _CREW)))
    dice = random.Random(len(squares))
    for place, square in enumerate(squares):
        spots = _BEHIND if square is stack.rect else _BESIDE
        for spot, token in zip(spots, rest[place :: len(squares)], strict=False):
            shift = Vector2(spot) + Vector2(0.06, 0).rotate(dice.uniform(0, 360))
            picture = body(token, max(1, size))
            yield picture, picture.get_rect(center=square.center + shift * square.width)


@lru_cache(maxsize=32)
def _slime(size: int, seed: int) -> pygame.Surface:
    side = round(size * 1.4) + 2
    picture, dice = pygame.Surface((side, side), pygame.SRCALPHA), random.Random(seed)
    picture.fill((*_SLIME, 0))
    middle = Vector2(side / 2)
    pygame.draw.aacircle(picture, _SLIME, middle, size * 0.5)
    for angle in range(0, 360, 45):
        reach = size * (0.46 if angle % 90 else 0.38)
        blob = middle + Vector2(reach, 0).rotate(angle + dice.uniform(-10, 10))
        pygame.draw.aacircle(picture, _SLIME, blob, size * dice.uniform(0.18, 0.26))
    return picture
