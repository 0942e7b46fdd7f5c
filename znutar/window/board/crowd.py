"""Fits an area's pieces into its floor space, stacking no more than it must."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import Literal, NamedTuple

import pygame

from znutar.planning.tokens import Token
from znutar.window.board.tokens import Stack

_KINDS = ("crew", "monster", "fence", "weapon")
_STAGES = ("adult", "baby", "fragment", "egg")


class _Packing(NamedTuple):
    """What may share a stack, and the smallest token (in pixels, on a small screen) worth having for it."""

    crew: Literal["apart", "by owner", "all"]
    monsters: Literal["apart", "alike", "by stage", "all"]
    weapons: Literal["alike", "all"]
    smallest: int


# Loosest first. Crew stay apart the longest, since each of them is given an order.
_PACKINGS = (
    _Packing("apart", "apart", "alike", 35),
    _Packing("apart", "alike", "alike", 27),
    _Packing("apart", "alike", "all", 22),
    _Packing("by owner", "alike", "all", 26),
    _Packing("all", "alike", "all", 22),
    _Packing("all", "by stage", "all", 14),
    _Packing("all", "all", "all", 12),
)


def arrange(tokens: Sequence[Token], space: pygame.Rect, largest: int, magnify: float = 1) -> list[Stack]:
    """Squares inside `space` that never overlap. `magnify` raises the smallest readable size, for big screens."""
    if not tokens:
        return []
    ordered = sorted(tokens, key=_rank)
    for packing in _PACKINGS:
        piles: dict[Hashable, list[Token]] = {}
        for token in ordered:
            piles.setdefault(_pile(token, packing), []).append(token)
        size, columns = _grid(len(piles), space, largest)
        if size >= min(largest, packing.smallest * magnify):
            return _place(list(piles.values()), space, size, columns)
    return _place([ordered], space, max(1, min(largest, *space.size)), 1)


def _rank(token: Token) -> tuple[int, int, int]:
    stage = _STAGES.index(token.art) if token.kind == "monster" and token.art in _STAGES else 0
    return _KINDS.index(token.kind), stage, token.owner or token.number or 0


def _pile(token: Token, packing: _Packing) -> Hashable:
    if token.live:
        # A live fence stops movement, so it is never buried under other weapons.
        return "live"
    if token.kind == "crew":
        return "crew", {"apart": token.key, "by owner": token.owner, "all": None}[packing.crew]
    if token.kind == "monster":
        alike = token.art, token.stunned, token.gauge
        return "monster", {"apart": token.key, "alike": alike, "by stage": token.art, "all": None}[packing.monsters]
    return "weapon", token.art if packing.weapons == "alike" else None


def _grid(count: int, space: pygame.Rect, largest: int) -> tuple[int, int]:
    """The biggest squares that fit, in the fewest rows, and how many go in a row."""
    grids = ((rows, ceil(count / rows)) for rows in range(1, count + 1))
    return max((min(largest, space.width // columns, space.height // rows), columns) for rows, columns in grids)


def _place(piles: list[list[Token]], space: pygame.Rect, size: int, columns: int) -> list[Stack]:
    rows = [piles[start : start + columns] for start in range(0, len(piles), columns)]
    across, down = (min(room // count, size + size // 8) for room, count in ((space.w, columns), (space.h, len(rows))))
    top = space.top + (space.height - down * (len(rows) - 1) - size) // 2
    stacks = []
    for y, row in enumerate(rows):
        left = space.left + (space.width - across * (len(row) - 1) - size) // 2
        for x, pile in enumerate(row):
            stacks.append(Stack(tuple(pile), pygame.Rect(left + x * across, top + y * down, size, size)))
    return stacks
