"""The note on the map that says what a click would do."""

import pygame

from znutar.planning.marks import Preview
from znutar.window.board import Board
from znutar.window.board.clear_spot import least_covering
from znutar.window.toolkit import theme
from znutar.window.toolkit.widgets import Ui, panel, scroll_list
from znutar.window.toolkit.widgets.rows import list_height

_PAD = 5


def draw_preview(ui: Ui, board: Board, preview: Preview, beside: pygame.Rect) -> None:
    """Next to `beside`, on whichever side hides the least of the walks and the pieces."""
    width, pads = ui.text_px(300), 2 * ui.px(_PAD)
    box = pygame.Rect(0, 0, width, list_height(ui, preview.lines, width - pads) + pads)
    near = beside.inflate(ui.px(16), ui.px(16))
    sides = {"midbottom": near.midtop, "midtop": near.midbottom, "midleft": near.midright, "midright": near.midleft}
    spots = [box.move_to(**{side: point}).clamp(board.camera.viewport) for side, point in sides.items()]
    walked = [
        board.area_rect(area) for areas in (*preview.walks, *(it.areas for it in preview.blasts)) for area in areas
    ]
    costs = [(beside, 100), *((rect, 2) for rect in walked), *((stack.rect, 1) for stack in board.stacks)]
    spot = least_covering(spots, costs)
    panel(ui, spot, theme.INK, theme.TEXT_DIM)
    scroll_list(ui, spot.inflate(-pads, -pads), "preview", preview.lines)
