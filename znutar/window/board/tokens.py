"""What the board is told about pieces, and what it says about their places."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import pygame

from game.pieces import AreaId
from znutar.text.presenter import Gauge

TokenKey: TypeAlias = Hashable
TokenKind: TypeAlias = Literal["crew", "monster", "weapon", "fence"]


@dataclass(frozen=True)
class Token:
    """One piece. `key` is unique on the board; `art` is a crew id, a stage or a weapon id."""

    key: TokenKey
    kind: TokenKind
    art: str
    name: str
    area: AreaId
    owner: int | None = None  # a seat, from 1
    stunned: bool = False
    has_order: bool = False
    held: str | None = None  # a weapon id
    selected: bool = False
    number: int | None = None  # a monster's
    live: bool = False  # a fence that is switched on
    gauge: Gauge | None = None


@dataclass(frozen=True)
class Stack:
    """One or more tokens that share a square of the screen."""

    tokens: tuple[Token, ...]
    rect: pygame.Rect

    @property
    def keys(self) -> tuple[TokenKey, ...]:
        return tuple(token.key for token in self.tokens)

    @property
    def area(self) -> AreaId:
        return self.tokens[0].area
