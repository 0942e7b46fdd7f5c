"""Gives each of an area's pieces a place, stacking no more than it must, and keeps them there as others come and go."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import pygame
from pygame import Vector2

from game.pieces import AreaId
from znutar.planning.tokens import Token, TokenKey
from znutar.window.board.lattice import Lattice, lattice, shelf_squares
from znutar.window.board.tokens import Stack

_KINDS = ("crew", "monster", "fence", "weapon")
_STAGES = ("adult", "baby", "fragment", "egg")
# A swarm takes a free square for every few of its monsters, and others shrink to make it one for every several.
_TOUCHING = 1.3
"""In squares, from middle to middle. It takes in the next square, and not the one at a corner."""
_TO_A_FREE_SQUARE, _TO_A_MADE_SQUARE = 2.5, 6
_SMALLEST_BESIDE_A_SWARM = 26


class _Packing(NamedTuple):
    """What may share a stack, and the smallest token (in pixels, on a small screen) worth having for it."""

    crew: Literal["apart", "by owner", "all"]
    monsters: Literal["apart", "alike", "by stage", "all"]
    smallest: int

    def pile(self, token: Token) -> Hashable:
        if token.kind == "crew":
            return "crew", {"apart": token.key, "by owner": token.owner, "all": None}[self.crew]
        if token.kind == "monster":
            alike = token.art, token.stunned, token.gauge
            return "monster", {"apart": token.key, "alike": alike, "by stage": token.art, "all": None}[self.monsters]
        return "live fences"


# Loosest first. Crew stay apart the longest, since each of them is given an order and wears his own danger.
_PACKINGS = (
    _Packing("apart", "apart", 29),
    _Packing("apart", "alike", 22),
    _Packing("apart", "by stage", 22),
    _Packing("apart", "all", 22),
    _Packing("by owner", "alike", 26),
    _Packing("all", "alike", 26),
    _Packing("all", "by stage", 22),
    _Packing("all", "all", 0),
)


class Floor(NamedTuple):
    """An area's space, and the size of a token with room to spare. `magnify` raises the smallest readable size."""

    size: tuple[int, int]
    largest: int
    magnify: float = 1


class _Party(NamedTuple):
    """A live fence counts as a fighter, since it stops movement and must never be buried under other weapons."""

    fighters: list[Token]
    leavers: list[Token]
    weapons: list[Token]

    @property
    def members(self) -> set[TokenKey]:
        return {token.key for token in (*self.fighters, *self.leavers)}


@dataclass(frozen=True)
class _Seating:
    packing: _Packing
    lattice: Lattice
    seats: Mapping[Hashable, int]
    """The square of each pile of fighters."""
    shelved: Sequence[str]
    """The kinds of weapon, in their order on the shelf. One that is taken leaves its gap."""
    members: set[TokenKey] = field(default_factory=set)


class Crowd:
    """One area's pieces. It remembers where they stood."""

    def __init__(self, area: AreaId) -> None:
        self._area = area
        self._floor: Floor | None = None
        self._recent: list[tuple[object, _Seating]] = []

    def arrange(
        self, tokens: Iterable[Token], floor: Floor, corner: tuple[int, int]
    ) -> tuple[list[Stack], list[Stack]]:
        """The stacks, and the ghosts of those whom a plan has moved away. `tokens` includes those leavers."""
        party = _Party([], [], [])
        for token in sorted(tokens, key=_rank):
            if token.kind in ("weapon", "fence") and not token.live:
                party.weapons.extend([token] * (token.area == self._area))
            else:
                (party.fighters if token.area == self._area else party.leavers).append(token)
        seating = self._seat(party, floor)
        squares = [square.move(corner) for square in seating.lattice.squares]
        here, gone = (_piles(part, seating.packing.pile) for part in (party.fighters, party.leavers))
        free = [square for seat, square in enumerate(squares) if seat not in seating.seats.values()]
        stacks = [Stack(pile, squares[seating.seats[name]]) for name, pile in here.items()]
        ghosts = [Stack(pile, squares[seating.seats[name]]) for name, pile in gone.items() if name in seating.seats]
        if shelf := seating.lattice.shelf:
            places = shelf_squares(shelf.move(corner), floor.largest)
            heaps = _piles(party.weapons, lambda it: min(seating.shelved.index(it.art), len(places) - 1))
            stacks += [Stack(heaps[place], square) for place, square in enumerate(places) if place in heaps]
            free += [square for place, square in enumerate(places) if place not in heaps]
        return _spilled(stacks, free), ghosts

    def _seat(self, party: _Party, floor: Floor) -> _Seating:
        """An animation shows two positions turn about, so going back to the last but one puts it back as it was."""
        who = floor, [[(it.key, it.art, it.stunned, it.gauge) for it in part] for part in party]
        seating = next((seating for seen, seating in self._recent if seen == who), None)
        if not seating:
            before = self._recent[-1][1] if self._recent else None
            kept = _kept(before, party) if before and floor == self._floor else None
            # A room that has really emptied lets its pieces grow again.
            if not kept or not kept.members <= party.members:
                fresh = _packed(party, floor, before)
                kept = kept if kept and _comfort(kept) >= _comfort(fresh) else fresh
            seating = replace(kept, members=party.members)
        self._floor = floor
        self._recent = [*[it for it in self._recent if it[0] != who][-1:], (who, seating)]
        return seating


def _rank(token: Token) -> tuple[int, int, int]:
    stage = _STAGES.index(token.art) if token.kind == "monster" and token.art in _STAGES else 0
    return _KINDS.index(token.kind), stage, token.owner or token.number or 0


def _piles(tokens: Iterable[Token], name: Callable[[Token], Hashable]) -> dict[Hashable, tuple[Token, ...]]:
    piles: dict[Hashable, list[Token]] = {}
    for token in tokens:
        piles.setdefault(name(token), []).append(token)
    return {name: tuple(pile) for name, pile in piles.items()}


def _comfort(seating: _Seating) -> tuple[int, float]:
    return -_PACKINGS.index(seating.packing), seating.lattice.size


def _central(squares: Sequence[pygame.Rect]) -> list[int]:
    middle = Vector2(squares[0].unionall(squares).center)
    return sorted(range(len(squares)), key=lambda seat: round(middle.distance_to(squares[seat].center) / 4))


def _kept(seating: _Seating, party: _Party) -> _Seating | None:
    """Nobody moves. A newcomer takes a free square, or else a ghost's. None if there is neither."""
    if party.weapons and not seating.lattice.shelf:
        return None
    here, gone = (_piles(part, seating.packing.pile) for part in (party.fighters, party.leavers))
    seats = {name: seat for name, seat in seating.seats.items() if name in here or name in gone}
    for name in here:
        if name not in seats:
            free = [seat for seat in _central(seating.lattice.squares) if seat not in seats.values()]
            ghosts = [other for other in seats if other not in here]
            if not free and not ghosts:
                return None
            seats[name] = free[0] if free else seats.pop(ghosts[-1])
    shelved = list(dict.fromkeys((*seating.shelved, *(token.art for token in party.weapons))))
    return replace(seating, seats=seats, shelved=shelved)


def _packed(party: _Party, floor: Floor, before: _Seating | None) -> _Seating:
    """Afresh, but in the order in which they stood `before`. Ghosts stay only where there are squares to spare."""
    space, shelf = pygame.Rect((0, 0), floor.size), bool(party.weapons)
    for packing in _PACKINGS:
        here = _piles(party.fighters, packing.pile)
        grid = lattice(space, len(here), floor.largest, shelf=shelf)
        if grid.size >= min(floor.largest * 0.8, packing.smallest * floor.magnify):
            break
    swarming = sum(len(pile) for pile in here.values() if pile[0].kind == "monster" and pile[1:])
    for more in range(swarming // _TO_A_MADE_SQUARE, 0, -1):
        wider = lattice(space, len(here) + more, floor.largest, shelf=shelf)
        if wider.size >= min(grid.size, _SMALLEST_BESIDE_A_SWARM * floor.magnify):
            grid = wider
            break
    ghosts = [(name, pile) for name, pile in _piles(party.leavers, packing.pile).items() if name not in here]
    piles = here | dict(ghosts[: len(grid.squares) - len(here)])

    def turn(name: Hashable) -> tuple[float, tuple[int, int, int]]:
        first = piles[name][0]
        return before.seats.get(before.packing.pile(first), float("inf")) if before else 0, _rank(first)

    seats = zip(sorted(piles, key=turn), sorted(_central(grid.squares)[: len(piles)]), strict=True)
    return _Seating(packing, grid, dict(seats), list(dict.fromkeys(token.art for token in party.weapons)))


def _spilled(stacks: list[Stack], free: list[pygame.Rect]) -> list[Stack]:
    """The most crowded stack of fighters takes the nearest free square that it touches, again and again."""

    def crush(stack: Stack) -> float:
        is_fighters = stack.tokens[0].kind in ("monster", "crew")
        return len(stack.tokens) / (1 + len(stack.spill)) if is_fighters and beside(stack) else 0

    def beside(stack: Stack) -> list[pygame.Rect]:
        """A body that stood apart from its stack would pass for one more piece."""
        reach = _TOUCHING * stack.rect.width
        taken = [Vector2(square.center) for square in (stack.rect, *stack.spill)]
        return [square for square in free if any(middle.distance_to(square.center) <= reach for middle in taken)]

    while free and stacks and crush(swarm := max(stacks, key=crush)) >= _TO_A_FREE_SQUARE:
        square = min(beside(swarm), key=lambda square: Vector2(square.center).distance_to(swarm.rect.center))
        free.remove(square)
        stacks[stacks.index(swarm)] = replace(swarm, spill=(*swarm.spill, square))
    return stacks
