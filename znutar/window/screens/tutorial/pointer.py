"""The ring and arrow that show what to click."""

import math

import pygame

from znutar.window.play.scene import PlayScene
from znutar.window.play.side_panel import Tab
from znutar.window.screens.tutorial.note import Note
from znutar.window.toolkit import theme
from znutar.window.toolkit.widgets import Ui

_PINK = (255, 64, 170)  # Red, yellow and blue already mean something on the map.
_DOWN_ARROW = ((0, 0), (-13, -15), (-5, -15), (-5, -29), (5, -29), (5, -15), (13, -15))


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
        rows = (f"{Tab.ORDERS}:{n}" for n, row in enumerate(scene.planner.rows()) if row.text.startswith(key))
        key = next(rows, "") if scene.side.tab is Tab.ORDERS else Tab.ORDERS
    return controls[key].rect if key in controls else None


def draw(scene: PlayScene, target: pygame.Rect, seconds: float) -> None:
    ui = scene.ui
    # An area's name lies just outside its space for pieces, so on the map a wide ring keeps inside.
    on_map = scene.board.camera.viewport.collidepoint(target.center)
    margin = ui.px(-8 if on_map and target.width != target.height else 8)
    ring = target.inflate(margin, margin)
    pygame.draw.rect(ui.surface, theme.INK, ring.inflate(ui.px(2), ui.px(2)), ui.px(5), ui.px(10))
    pygame.draw.rect(ui.surface, _PINK, ring, ui.px(3), ui.px(9))
    below, left, right, above = (ring.midbottom, 180), (ring.midleft, -90), (ring.midright, 90), (ring.midtop, 0)
    if on_map:
        tip, turn = min(below, left, right, above, key=lambda side: _hidden(scene, _arrow(ui, side[0], side[1], 6)))
    else:
        tip, turn = above if ring.top > scene.board.camera.viewport.bottom - ui.px(30) else left
    arrow = _arrow(ui, tip, turn, 6 + 4 * math.sin(5 * seconds))
    pygame.draw.polygon(ui.surface, _PINK, arrow)
    pygame.draw.polygon(ui.surface, theme.INK, arrow, ui.px(2))


def _arrow(ui: Ui, tip: tuple[int, int], turn: int, gap: float) -> list[pygame.Vector2]:
    return [pygame.Vector2(x, y - gap).rotate(turn) * ui.scale + tip for x, y in _DOWN_ARROW]


def _hidden(scene: PlayScene, arrow: list[pygame.Vector2]) -> int:
    """How much of the pieces an arrow would cover."""
    box = pygame.Rect(arrow[0], (1, 1)).unionall([pygame.Rect(corner, (1, 1)) for corner in arrow])
    return sum(math.prod(box.clip(stack.rect).size) for stack in scene.board.stacks)
