"""Gives each area a grid cell of its own, with linked areas close together. No randomness."""

from collections.abc import Mapping
from itertools import product
from math import ceil, sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck.geometry import Point

Cell: TypeAlias = tuple[int, int]
_Array: TypeAlias = NDArray[np.float64]


def place_on_grid(ship: Ship, centres: Mapping[AreaId, Point]) -> dict[AreaId, Cell]:
    areas = list(ship.areas)
    given = {area: centres[area] for area in areas if area in centres}
    by_centres = len(set(given.values())) > len(areas) / 2
    points = _near_centres(ship, given) if by_centres else _by_distance(ship)

    columns = ceil(sqrt(len(areas) * 1.35))
    rows = ceil(len(areas) * 1.1 / columns) if len(areas) > 3 else 1
    columns = max(columns, ceil(len(areas) / rows))
    spread = np.ptp(points, axis=0)
    wishes = (points - points.min(axis=0)) / np.where(spread > 1e-6, spread, 1) * (columns - 1, rows - 1)
    cells: dict[AreaId, Cell] = {}
    _deal([(area, (float(x), float(y))) for area, (x, y) in zip(areas, wishes.round(4), strict=True)],
          list(product(range(columns), range(rows))), cells)  # fmt: skip
    homes = dict(cells) if by_centres else {}
    _shorten_links(ship, cells, homes, columns, rows)
    return cells


def _near_centres(ship: Ship, given: Mapping[AreaId, Point]) -> _Array:
    """An area with no centre goes with the nearest that has one."""
    points = []
    for area in ship.areas:
        distance = ship.distance[area]
        points.append(given.get(area) or given[min(given, key=lambda other: distance.get(other, len(ship.areas)))])
    return np.array(points, dtype=float)


def _by_distance(ship: Ship) -> _Array:
    """Points whose distances follow those in links (stress majorisation), started from far-apart landmarks."""
    count = len(ship.areas)
    links = np.array([[ship.distance[a].get(b, sqrt(count)) for b in ship.areas] for a in ship.areas], dtype=float)
    bow = int(links[0].argmax())
    stern = int(links[bow].argmax())
    port = int(np.minimum(links[bow], links[stern]).argmax())
    # Complex numbers keep the sums short. The small spiral parts areas that the landmarks cannot tell apart.
    points = (links[bow] - links[stern]) / 2 + 1j * links[port] + 0.1 * np.exp(2.4j * np.arange(count))
    weights = np.where(links > 0, 1 / np.maximum(links, 1) ** 2, 0)
    for _ in range(min(100, 8000 // count)):
        apart = points[:, None] - points
        wished = points + links * apart / np.maximum(np.abs(apart), 1e-9)
        points = (points + (weights * wished).sum(axis=1) / np.maximum(weights.sum(axis=1), 1e-9)) / 2
    return np.column_stack((points.real, points.imag))


def _deal(wishes: list[tuple[AreaId, Point]], free: list[Cell], cells: dict[AreaId, Cell]) -> None:
    """Halve the cells again and again, giving each half the areas that wish for it, as far as they fit."""
    if not wishes:
        return
    if len(free) == 1:
        cells[wishes[0][0]] = free[0]
        return
    axis = max((0, 1), key=lambda axis: len({cell[axis] for cell in free}))
    cut = (min(cell[axis] for cell in free) + max(cell[axis] for cell in free)) // 2 + 0.5
    low, high = [cell for cell in free if cell[axis] < cut], [cell for cell in free if cell[axis] > cut]
    wishes = sorted(wishes, key=lambda wish: wish[1][axis])
    split = min(len(low), max(len(wishes) - len(high), sum(point[axis] < cut for _, point in wishes)))
    _deal(wishes[:split], low, cells)
    _deal(wishes[split:], high, cells)


def _shorten_links(
    ship: Ship, cells: dict[AreaId, Cell], homes: Mapping[AreaId, Cell], columns: int, rows: int
) -> None:
    """Swap nearby cells while that shortens the passages by more than it takes areas from their homes."""

    def cost(area: AreaId | None) -> float:
        if area is None:
            return 0
        x, y = cells[area]
        home = homes.get(area, (x, y))
        lengths = (abs(x - cells[other][0]) + abs(y - cells[other][1]) for other in ship.neighbours[area])
        return sum(length + (length > 1) for length in lengths) + (abs(x - home[0]) + abs(y - home[1])) / 2

    holder: dict[Cell, AreaId | None] = {cell: area for area, cell in cells.items()}

    def swap(first: Cell, second: Cell) -> None:
        holder[first], holder[second] = holder.get(second), holder.get(first)
        cells.update((area, cell) for cell in (first, second) if (area := holder[cell]) is not None)

    # Big or tangled ships get fewer rounds, so that any map is ready in about a second.
    for _ in range(min(8, 3000 // (1 + len(ship.hatches) + len(ship.openings)))):
        for area, (dx, dy) in product(ship.areas, product(range(-2, 3), repeat=2)):
            here = cells[area]
            there = here[0] + dx, here[1] + dy
            if there != here and 0 <= there[0] < columns and 0 <= there[1] < rows:
                other = holder.get(there)
                before = cost(area) + cost(other)
                swap(here, there)
                if cost(area) + cost(other) >= before:
                    swap(here, there)
