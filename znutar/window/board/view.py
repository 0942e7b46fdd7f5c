"""The board: the ship, the tokens on it, and where on the screen each of them is."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Protocol

import pygame

from game.model.ship import Ship
from game.pieces import AreaId
from levels.deck import Deck, Point
from znutar.planning.tokens import Token, TokenKey
from znutar.window.board import badges
from znutar.window.board.camera import Camera
from znutar.window.board.crowd import Crowd, Floor
from znutar.window.board.painting import Painting
from znutar.window.board.pen import Pen
from znutar.window.board.scars import Scars
from znutar.window.board.sprites import ghost, sprite
from znutar.window.board.swarm import throng
from znutar.window.board.tokens import Stack
from znutar.window.toolkit import theme


class Fixture(Protocol):
    """It stands at the foot of its area, in place of the props. Two that look alike must be equal."""

    @property
    def share(self) -> float:
        """How much of the area's height it keeps clear of pieces."""

    def draw(self, surface: pygame.Surface, rect: pygame.Rect) -> None: ...


_TOKEN_UNITS = 5.0
_SMALL_SCREEN = 700


class Board:
    """All points are pixels of the surface that it is drawn on."""

    def __init__(self, deck: Deck, ship: Ship, viewport: pygame.Rect) -> None:
        self.deck = deck
        self.ship = ship
        self.camera = Camera(deck.bounds, viewport)
        self.painting = Painting(deck, ship)
        self.scars: Scars = {}
        self._tokens: tuple[Token, ...] = ()
        self._fixtures: Mapping[AreaId, Fixture] = {}
        self._occupied: set[AreaId] = set()
        self._arranged_for: object = None
        self._crowds: dict[AreaId, Crowd] = {}
        self._origins: dict[TokenKey, Point] = {}
        self._backdrop: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._stacks: list[Stack] = []
        self._stack_of: dict[TokenKey, Stack] = {}
        self._sprites: list[tuple[pygame.Surface, pygame.Rect]] = []

    def show(self, tokens: Iterable[Token]) -> None:
        """Set what is on the board. Cheap when nothing has changed, so it can be called every frame."""
        tokens = tuple(tokens)
        if tokens != self._tokens:
            self._tokens, self._arranged_for = tokens, None
            self._occupied = {token.area for token in tokens}

    def furnish(self, fixtures: Mapping[AreaId, Fixture]) -> None:
        """As `show`, for the fixtures."""
        if fixtures != self._fixtures:
            self._fixtures, self._arranged_for = fixtures, None

    def resize(self, viewport: pygame.Rect) -> None:
        self.camera.resize(viewport)

    def reveal(self, area: AreaId) -> None:
        """Pan to an area, unless all of its floor space is in view."""
        if not self.camera.viewport.contains(self.area_rect(area)):
            self.camera.look_at(self.deck.rooms[area].space.centre)

    # Drawing

    def draw(self, surface: pygame.Surface, hidden: Collection[TokenKey] = ()) -> None:
        self.draw_ship(surface)
        self.draw_tokens(surface, hidden)

    def draw_ship(self, surface: pygame.Surface) -> None:
        self.painting.draw(surface, self.camera, self._occupied, self._fixtures, self.scars)
        self.draw_fixtures(surface)

    def draw_fixtures(self, surface: pygame.Surface) -> None:
        """Fixtures, and what else stands behind the pieces. The ship has them already: this lifts them over tints."""
        self._arrange()
        with self.clipped(surface):
            for area, fixture in self._fixtures.items():
                fixture.draw(surface, self.fixture_rect(area, fixture))
            surface.fblits(self._backdrop)

    def draw_names(self, surface: pygame.Surface) -> None:
        """The ship has its names already. This brings them back from under lines."""
        with self.clipped(surface) as pen:
            for area in self.deck.rooms:
                self.painting.write_name(pen, area)

    def draw_tokens(self, surface: pygame.Surface, hidden: Collection[TokenKey] = ()) -> None:
        """A hidden token keeps its place, so nothing shuffles while it is animated; its stack counts one fewer."""
        self._arrange()
        sprites = self._sprites
        if hidden:
            sprites = []
            for stack, whole in zip(self._stacks, self._sprites, strict=True):
                shown = [token for token in stack.tokens if token.key not in hidden]
                if len(shown) == len(stack.tokens):
                    sprites.append(whole)
                elif shown:
                    sprites.append((sprite(shown, stack.rect.width), stack.rect))
        with self.clipped(surface):
            surface.fblits(sprites)

    @contextmanager
    def clipped(self, surface: pygame.Surface) -> Iterator[Pen]:
        """Keep drawing inside the viewport. The pen that it gives draws in the deck's units."""
        before = surface.get_clip()
        surface.set_clip(before.clip(self.camera.viewport))
        try:
            yield Pen(surface, self.camera.scale, self.camera.origin)
        finally:
            surface.set_clip(before)

    # What is at a point

    def area_at(self, point: Point) -> AreaId | None:
        return self.deck.area_at(self.camera.to_deck(point)) if self.camera.viewport.collidepoint(point) else None

    def stack_at(self, point: Point) -> Stack | None:
        """The token or tokens at a point. A lone token is a stack of one."""
        if not self.camera.viewport.collidepoint(point):
            return None
        return next((it for it in self.stacks if any(rect.collidepoint(point) for rect in (it.rect, *it.spill))), None)

    # Where things are

    @property
    def token_size(self) -> int:
        """The size of a token that has room to spare."""
        return max(1, round(min(_TOKEN_UNITS * self.camera.scale, 80 * self.magnify)))

    @property
    def magnify(self) -> float:
        """How much bigger than on a small screen text and marks must be to read as well."""
        return float(max(1, min(self.camera.viewport.size) / _SMALL_SCREEN) ** 0.8)

    @property
    def stacks(self) -> Sequence[Stack]:
        self._arrange()
        return self._stacks

    def stack_of(self, key: TokenKey) -> Stack | None:
        self._arrange()
        return self._stack_of.get(key)

    def token_anchor(self, key: TokenKey) -> Point | None:
        """The centre of a token or of its stack. None if it is not on the board."""
        stack = self.stack_of(key)
        return stack.rect.center if stack else None

    def origin_anchor(self, key: TokenKey) -> Point | None:
        """Where a piece stood before a plan moved it. None if it has not moved, or a full room has lost its place."""
        self._arrange()
        return self._origins.get(key)

    def area_rect(self, area: AreaId) -> pygame.Rect:
        """An area's space for pieces."""
        return self.camera.rect(self.deck.rooms[area].space)

    def fixture_rect(self, area: AreaId, fixture: Fixture) -> pygame.Rect:
        space = self.area_rect(area)
        return space.move_to(height=round(space.height * fixture.share)).move_to(bottom=space.bottom)

    def _standing_room(self, area: AreaId) -> pygame.Rect:
        space = self.area_rect(area)
        if fixture := self._fixtures.get(area):
            space.height -= self.fixture_rect(area, fixture).height
        return space

    def area_anchor(self, area: AreaId) -> Point:
        return self.area_rect(area).center

    def walk(self, path: Sequence[AreaId], start: Point | None = None, end: Point | None = None) -> list[Point]:
        """The line of a walk along `path`, through its doors. It runs between the areas' anchors unless told others."""
        if not path:
            return []
        first, last = start or self.area_anchor(path[0]), end or self.area_anchor(path[-1])
        line = self.deck.walk(path, self.camera.to_deck(first), self.camera.to_deck(last))
        return [first, *map(self.camera.to_screen, line[1:-1]), last]

    def _arrange(self) -> None:
        view = self.camera.scale, self.camera.origin, self.magnify
        if view == self._arranged_for:
            return
        parties: dict[AreaId, list[Token]] = {area: [] for area in self._crowds}
        for token in self._tokens:
            for area in {token.area, token.origin or token.area}:
                parties.setdefault(area, []).append(token)
        self._stacks, self._backdrop, self._origins = [], [], {}
        for area in filter(parties.__contains__, self.deck.rooms):
            space = self._standing_room(area)
            floor = Floor(space.size, self.token_size, self.magnify)
            stacks, ghosts = self._crowds.setdefault(area, Crowd(area)).arrange(parties[area], floor, space.topleft)
            self._stacks += stacks
            self._backdrop += _backdrop(stacks, ghosts, space.inflate(4, 4), self.token_size)
            self._origins |= {key: stack.rect.center for stack in ghosts for key in stack.keys}
        self._stack_of = {key: stack for stack in self._stacks for key in stack.keys}
        self._sprites = [(sprite(stack.tokens, stack.rect.width), stack.rect) for stack in self._stacks]
        self._arranged_for = view


def _backdrop(
    stacks: Sequence[Stack], ghosts: Sequence[Stack], space: pygame.Rect, largest: int
) -> list[tuple[pygame.Surface, pygame.Rect]]:
    """What goes under an area's pieces: ghosts, the throngs of swarms, and the glow round those in grave danger."""

    def behind(stack: Stack, picture: pygame.Surface) -> tuple[pygame.Surface, pygame.Rect]:
        return picture, picture.get_rect(center=stack.rect.center)

    taken = [stack.rect for stack in stacks]
    doomed = [
        it for it in stacks if any(badges.alarm(one.badge) == theme.ALARM and not one.recedes for one in it.tokens)
    ]
    return [
        *(behind(stack, ghost(stack.tokens, stack.rect.width)) for stack in ghosts if stack.rect not in taken),
        *throng(stacks, space, largest),
        *(behind(stack, badges.halo(stack.rect.width)) for stack in doomed),
    ]
