"""Pointing at the board with the mouse or the arrow keys, and moving the camera."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import pygame
from pygame import Vector2

from game.pieces import AreaId
from znutar.planning.tokens import Token
from znutar.window.board import Board

_ZOOM_STEP = 1.5
_DRAG = 8
"""A press that strays by more pixels than this pans, and is no click."""
_PAN = 80
_SLIDE = 40
"""Pixels for each whole step of a trackpad."""
_PINCH = 12
"""Steps of zoom for fingers that spread across the whole pad."""
_MOST_STEPS = 2
"""For one event, since some systems speed a spinning wheel up."""
Click: TypeAlias = Callable[[AreaId, Sequence[Token]], None]
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


class BoardInput:
    def __init__(self, board: Board, click: Click) -> None:
        self.board = board
        self.cursor: AreaId | None = None
        """The area that the keyboard points at."""
        self._click = click
        self._held: Vector2 | None = None
        self._dragging = False

    def zoom(self, steps: float, about: tuple[int, int] | None = None) -> None:
        self.board.camera.zoom_by(_ZOOM_STEP**steps, about)

    def pan(self, key: int, scale: float) -> None:
        """By one of the `ARROWS`."""
        self.board.camera.pan(*(-round(_PAN * scale) * way for way in ARROWS[key]))

    def point_at(self, area: AreaId) -> None:
        self.cursor = area
        self.board.reveal(area)

    def step_cursor(self, direction: tuple[int, int]) -> None:
        """To the nearest area that lies that way, with a bias to what is straight ahead."""
        anchor = self.board.area_anchor
        here = Vector2(anchor(self.cursor) if self.cursor else self.board.camera.viewport.center)
        offsets = {area: anchor(area) - here for area in self.board.ship.areas}
        costs = {
            area: offset.dot(direction) + 2 * abs(offset.cross(direction))
            for area, offset in offsets.items()
            if offset.dot(direction) > abs(offset.cross(direction)) / 3
        }
        if costs:
            self.point_at(min(costs, key=costs.__getitem__))

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        on_board = self.board.camera.viewport.collidepoint(mouse)
        if event.type == pygame.MOUSEWHEEL and on_board and event.pans:
            self.board.camera.pan(-event.x * _SLIDE, event.y * _SLIDE)
        elif event.type == pygame.MOUSEWHEEL and on_board:
            self.zoom(pygame.math.clamp(event.y, -_MOST_STEPS, _MOST_STEPS), mouse)
        elif event.type == pygame.MULTIGESTURE and on_board and event.num_fingers == 2:
            self.zoom(event.pinched * _PINCH, mouse)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_MIDDLE and on_board:
            self._held, self._dragging = Vector2(mouse), False
        elif event.type == pygame.MOUSEMOTION and self._held is not None:
            self._drag(Vector2(mouse) - self._held if any(event.buttons) else None)
        elif event.type == pygame.MOUSEBUTTONUP and self._held is not None:
            self._held = None
            if event.button == pygame.BUTTON_LEFT and not self._dragging:
                self._release(mouse)

    def _drag(self, shift: Vector2 | None) -> None:
        if shift is None or self._held is None:
            self._held = None
        elif self._dragging or (shift.length() > _DRAG and self.board.camera.zoom > 1):
            self._dragging = True
            self._held += shift
            self.board.camera.pan(shift.x, shift.y)

    def _release(self, mouse: tuple[int, int]) -> None:
        stack = self.board.stack_at(mouse)
        if area := stack.area if stack else self.board.area_at(mouse):
            self.cursor = area
            self._click(area, stack.tokens if stack else ())
