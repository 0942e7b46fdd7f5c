"""The ring and arrow that show what to click."""

import math

import pygame

from znutar.window import theme
from znutar.window.play.scene import PlayScene
from znutar.window.play.side import Page
from znutar.window.tutorial.note import Note
from znutar.window.widgets import Ui

_PINK = (255, 64, 170)  # Red, yellow and blue already mean something on the map.


def locate(scene: PlayScene, note: Note) -> pygame.Rect | None:
    """Where to click, going by the last frame. If that is out of sight, it is the button that brings it back."""
    board, controls = scene.board, scene.ui.controls
    if note.piece or (note.spot and note.spot.kind == "area"):
        stack = board.stack_of(note.piece) if note.piece else None
        rect = board.area_rect(note.spot.name) if note.spot else stack.rect if stack else None
        if rect is None or board.camera.viewport.collidepoint(rect.center):
            return rect
        return next((control.rect for control in controls.values() if control.hotkey == pygame.K_0), None)
    if not note.spot:
        return None
    key = note.spot.name
    if note.spot.kind == "row" and scene.planner:
        rows = (f"{Page.ORDERS}:{n}" for n, row in enumerate(scene.planner.rows()) if row.text.startswith(key))
        key = next(rows, "") if scene.side.page is Page.ORDERS else Page.ORDERS
    return controls[key].rect if key in controls else None


def draw(ui: Ui, target: pygame.Rect, seconds: float, *, from_left: bool) -> None:
    ring = target.inflate(ui.px(10), ui.px(10))
    pygame.draw.rect(ui.surface, theme.INK, ring.inflate(ui.px(2), ui.px(2)), ui.px(5), ui.px(10))
    pygame.draw.rect(ui.surface, _PINK, ring, ui.px(3), ui.px(9))
    gap = 6 + 4 * math.sin(5 * seconds)
    tip = pygame.Vector2(ring.midleft if from_left else ring.midtop)
    outline = ((0, 0), (-15, -17), (-6, -17), (-6, -34), (6, -34), (6, -17), (15, -17))
    arrow = [tip + pygame.Vector2(x, y - gap).rotate(-90 * from_left) * ui.scale for x, y in outline]
    pygame.draw.polygon(ui.surface, _PINK, arrow)
    pygame.draw.polygon(ui.surface, theme.INK, arrow, ui.px(2))
