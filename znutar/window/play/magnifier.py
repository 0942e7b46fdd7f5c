"""A magnified view of a crowded area. It opens where the mouse rests, so that any piece there is one click away."""

from collections.abc import Hashable, Sequence
from math import ceil, sqrt

import pygame

from game.pieces import AreaId
from znutar.planning import Marks
from znutar.planning.tokens import Token
from znutar.window.board import Board, Stack, overlays
from znutar.window.board.sprites import sprite
from znutar.window.play import plan_overlay
from znutar.window.play.board_input import Click
from znutar.window.toolkit import theme
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Ui, panel

# A mouse that is only passing must not open it, since it covers the next room.
_REST = 0.3
# In pixels at 1280x720.
_TINY, _CELL, _TITLE, _PAD = 30, 76, 26, 6


class Magnifier:
    def __init__(self, board: Board, click: Click) -> None:
        self.area: AreaId | None = None
        """Set while it is open."""
        self.cells: list[Stack] = []
        self._board = board
        self._click = click
        self._rect = pygame.Rect()
        self._resting_on: Stack | None = None
        self._rested = 0.0
        self._spent: pygame.Rect | None = None
        """The stack that was last clicked. It opens nothing until the mouse has left it."""

    def close(self) -> None:
        self.area, self.cells, self._resting_on = None, [], None

    def covers(self, point: tuple[int, int]) -> bool:
        return bool(self.cells) and self._rect.collidepoint(point)

    def pieces_at(self, point: tuple[int, int]) -> Sequence[Token]:
        return next((cell.tokens for cell in self.cells if cell.rect.collidepoint(point)), ())

    def update(self, seconds: float) -> None:
        self._rested += seconds
        if self._resting_on and self._rested >= _REST and self._crowded(self._resting_on):
            self.area = self._resting_on.area

    def _crowded(self, stack: Stack) -> bool:
        return len(_piles(stack.tokens)) > 1 or stack.rect.width < _TINY * self._board.magnify

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> bool:
        """Whether it used the event."""
        if event.type == pygame.MOUSEMOTION:
            self._follow(mouse, dragging=any(event.buttons))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and self.covers(mouse):
            if self.area and (pieces := self.pieces_at(mouse)):
                area = self.area
                self._shut(mouse)
                self._click(area, pieces)
            return True
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.KEYDOWN, pygame.WINDOWLEAVE):
            self._shut(mouse)
        return False

    def _shut(self, mouse: tuple[int, int]) -> None:
        self.close()
        self._spent = stack.rect if (stack := self._board.stack_at(mouse)) else None

    def _follow(self, mouse: tuple[int, int], *, dragging: bool) -> None:
        if self.area and (self.covers(mouse) or self._board.area_rect(self.area).inflate(8, 8).collidepoint(mouse)):
            return
        if self._spent and not self._spent.collidepoint(mouse):
            self._spent = None
        stack = None if dragging or self._spent else self._board.stack_at(mouse)
        if self.area or stack != self._resting_on:
            self.close()
            self._resting_on, self._rested = stack, 0.0

    def draw(self, ui: Ui, marks: Marks) -> None:
        piles = _piles([token for token in marks.tokens if token.area == self.area])
        if not self.area or not piles:
            self.cells = []
            return
        self._lay_out(ui, self.area, piles)
        panel(ui, self._rect, theme.PANEL, theme.ACCENT)
        title = words(self._board.ship.name(self.area), Face.HEADING, ui.px(17), theme.ACCENT, self._rect.width)
        ui.surface.blit(title, title.get_rect(center=(self._rect.centerx, self._rect.top + ui.px(_TITLE + _PAD) // 2)))
        for cell in self.cells:
            self._draw_cell(ui, cell, marks)

    def _lay_out(self, ui: Ui, area: AreaId, piles: list[tuple[Token, ...]]) -> None:
        """Above or below the area's pieces, and touching them, so that the mouse can cross over."""
        viewport, pad, title = self._board.camera.viewport, ui.px(_PAD), ui.px(_TITLE)
        room = self._board.area_rect(area).clip(viewport)
        above, below = room.top - viewport.top, viewport.bottom - room.bottom
        down = ceil(len(piles) / max(4, ceil(sqrt(2.5 * len(piles)))))
        across = ceil(len(piles) / down)
        height = max(above, below, viewport.height // 3) - title - 2 * pad
        side = max(1, min(ui.px(_CELL), (viewport.width - 2 * pad) // across, height // down))
        rect = pygame.Rect(0, 0, max(across * side, ui.px(150)) + 2 * pad, down * side + title + 2 * pad)
        on_top = rect.height <= above or above > below
        rect = rect.move_to(midbottom=room.midtop) if on_top else rect.move_to(midtop=room.midbottom)
        self._rect = rect.clamp(viewport)
        left, top = self._rect.centerx - across * side // 2, self._rect.top + pad + title
        self.cells = [
            Stack(pile, pygame.Rect(left + place % across * side, top + place // across * side, side, side))
            for place, pile in enumerate(piles)
        ]

    def _draw_cell(self, ui: Ui, cell: Stack, marks: Marks) -> None:
        surface, rect, token = ui.surface, cell.rect, cell.tokens[0]
        named = rect.width >= ui.px(60)
        fill = theme.BORDER if ui.hovers(rect) else theme.PANEL_RAISED
        pygame.draw.rect(surface, fill, rect.inflate(-4, -4), border_radius=ui.px(8))
        if ring := plan_overlay.ring_colour(cell, marks):
            pygame.draw.rect(surface, ring, rect.inflate(-4, -4), ui.px(2), ui.px(8))
        picture = sprite(cell.tokens, round(rect.width * (0.68 if named else 0.84)))
        surface.blit(picture, picture.get_rect(midtop=(rect.centerx, rect.top + rect.height // 14)))
        foot = rect.centerx, rect.bottom - ui.px(11)
        if label := plan_overlay.odds_label(cell, marks, icon=False):
            pill = overlays.pill(self._board, *label)
            surface.blit(pill, pill.get_rect(center=foot))
        elif named:
            name = words(token.name, Face.BOLD, ui.px(11), theme.TEXT, rect.width - ui.px(8))
            surface.blit(name, name.get_rect(center=foot))


def _piles(tokens: Sequence[Token]) -> list[tuple[Token, ...]]:
    """Every piece apart, but for like weapons."""
    piles: dict[Hashable, list[Token]] = {}
    for token in tokens:
        piles.setdefault(token.key if token.kind in ("crew", "monster") else (token.art, token.live), []).append(token)
    return [tuple(pile) for pile in piles.values()]
