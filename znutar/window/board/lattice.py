"""Divides an area's floor space into squares for its fighters and a shelf for its weapons."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pygame

# Pieces are made this much smaller if that leaves a square free for whoever comes next.
_ROOMY = 0.85
_WEAPON, _CRAMPED_WEAPON = 0.62, 0.45


class Lattice(NamedTuple):
    """The squares are in reading order. Nothing overlaps."""

    size: int
    squares: tuple[pygame.Rect, ...]
    shelf: pygame.Rect | None


def lattice(space: pygame.Rect, count: int, largest: int, *, shelf: bool) -> Lattice:
    """At least `count` squares, as big as can be. The shelf goes wherever it costs the fighters least."""
    roomy = round(largest * _ROOMY)

    def merit(option: Lattice) -> tuple[int, int, int, int]:
        weapon = min(*option.shelf.size, weapon_size(largest)) if option.shelf else 0
        return min(option.size, roomy), weapon, len(option.squares), option.size

    return max(_options(space, max(1, count), largest, shelf), key=merit)


def weapon_size(largest: int) -> int:
    return max(1, round(largest * _WEAPON))


def shelf_squares(shelf: pygame.Rect, largest: int) -> list[pygame.Rect]:
    """From the left, or from the foot of an upright shelf."""
    size = max(1, min(*shelf.size, weapon_size(largest)))
    count = max(1, max(shelf.size) // size)
    if count == 1:
        return [pygame.Rect(0, 0, size, size).move_to(center=shelf.center)]
    across, up = (size, 0) if shelf.width > shelf.height else (0, size)
    return [pygame.Rect(shelf.left + n * across, shelf.bottom - size - n * up, size, size) for n in range(count)]


def _options(space: pygame.Rect, count: int, largest: int, shelf: bool) -> Iterator[Lattice]:
    if not shelf:
        yield _grid(space, count, largest)
        return
    for share in (_WEAPON, _CRAMPED_WEAPON):
        depth = max(1, round(largest * share))
        if space.height > depth <= space.width:
            above = space.move_to(height=space.height - depth)
            yield _grid(above, count, largest)._replace(shelf=space.move_to(height=depth).move(0, above.height))
        if space.width > depth <= space.height:
            beside = space.move_to(width=space.width - depth)
            yield _grid(beside, count, largest)._replace(shelf=space.move_to(width=depth).move(beside.width, 0))
    whole = _grid(space, count + 1, largest)
    yield Lattice(whole.size, whole.squares[:-1], whole.squares[-1])


def _grid(space: pygame.Rect, count: int, largest: int) -> Lattice:
    tight = max(min(space.width // -(-count // rows), space.height // rows) for rows in range(1, count + 1))
    least = max(1, min(tight, round(largest * _ROOMY)))
    columns = max(1, space.width // least)
    rows = max(space.height // least, -(-count // columns))
    size = max(1, min(largest, space.width // columns, space.height // rows))
    across, down = (min(room // many, size + size // 8) for room, many in ((space.w, columns), (space.h, rows)))
    left = space.left + (space.width - across * (columns - 1) - size) // 2
    top = space.top + (space.height - down * (rows - 1) - size) // 2
    places = product(range(rows), range(columns))
    return Lattice(size, tuple(pygame.Rect(left + x * across, top + y * down, size, size) for y, x in places), None)
