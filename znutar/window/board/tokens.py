"""What the board says about the places of its tokens."""

from dataclasses import dataclass

import pygame

from game.pieces import AreaId
from znutar.planning.tokens import Token, TokenKey


@dataclass(frozen=True)
class Stack:
    """One or more tokens that share a square of the screen. A swarm of them spills over into more squares."""

    tokens: tuple[Token, ...]
    rect: pygame.Rect
    spill: tuple[pygame.Rect, ...] = ()

    @property
    def keys(self) -> tuple[TokenKey, ...]:
        return tuple(token.key for token in self.tokens)

    @property
    def area(self) -> AreaId:
        return self.tokens[0].area
