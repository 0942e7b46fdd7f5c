"""The small panels that lie on the map and take no input: what a click would do, and the last turn's recap."""

from collections.abc import Sequence

import pygame

from znutar.planning.marks import Preview
from znutar.planning.rows import Row
from znutar.window.board import Board
from znutar.window.board.clear_spot import clear_spot
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Colour
from znutar.window.toolkit.widgets import Ui, panel, scroll_list
from znutar.window.toolkit.widgets.rows import list_height

_PAD = 5


def _size(ui: Ui, rows: Sequence[Row], width: int) -> tuple[int, int]:
    return ui.text_px(width), list_height(ui, rows, ui.text_px(width) - 2 * ui.px(_PAD)) + 2 * ui.px(_PAD)


def _draw(ui: Ui, rect: pygame.Rect, key: str, rows: Sequence[Row], border: Colour) -> None:
    panel(ui, rect, theme.INK, border)
    scroll_list(ui, rect.inflate(-2 * ui.px(_PAD), -2 * ui.px(_PAD)), key, rows)


def draw_preview(ui: Ui, board: Board, preview: Preview, beside: pygame.Rect) -> None:
    """Next to `beside`, on whichever side hides the least of the walks and the pieces."""
    box, near = pygame.Rect((0, 0), _size(ui, preview.lines, 300)), beside.inflate(ui.px(16), ui.px(16))
    sides = {"midbottom": near.midtop, "midtop": near.midbottom, "midleft": near.midright, "midright": near.midleft}
    spots = [box.move_to(**{side: point}).clamp(board.camera.viewport) for side, point in sides.items()]
    walked = [
        board.area_rect(area) for areas in (*preview.walks, *(it.areas for it in preview.blasts)) for area in areas
    ]
    costs = [(beside, 100), *((rect, 2) for rect in walked), *((stack.rect, 1) for stack in board.stacks)]
    spot = min(spots, key=lambda spot: sum(cost * spot.clip(it).width * spot.clip(it).height for it, cost in costs))
    _draw(ui, spot, "preview", preview.lines, theme.TEXT_DIM)


def draw_recap(ui: Ui, board: Board, rows: Sequence[Row]) -> None:
    width, height = _size(ui, rows, 330)
    _draw(ui, clear_spot(board, (width, min(height, board.camera.viewport.height - 8))), "recap", rows, theme.INFO)
