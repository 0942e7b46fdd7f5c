"""The self-destruct's countdown, in the corner of the map."""

import pygame

from game.modules.classic.state import state_of
from game.view import View
from znutar.window import theme
from znutar.window.board import Board
from znutar.window.board.sprites import plate
from znutar.window.playback.lettering import words
from znutar.window.theme import Face


def draw(surface: pygame.Surface, board: Board, view: View) -> None:
    if not (left := state_of(view).countdown) or view.ending:
        return
    viewport = board.camera.viewport
    unit = max(0.3, min(viewport.width / 980, viewport.height / 630))
    box = pygame.Rect(viewport.left + 8 * unit, viewport.top + 8 * unit, 192 * unit, 58 * unit)
    number = words(str(left), Face.HEADING, 46 * unit, theme.TEXT, 42 * unit)
    title = words("Self-destruct", Face.HEADING, 19 * unit, theme.TEXT)
    note = words("crew turns left" if left > 1 else "last crew turn!", Face.BOLD, 15 * unit, theme.TEXT)
    with board.clipped(surface):
        surface.blit(plate(box.size, theme.DANGER_DARK, round(10 * unit), 2 * unit), box)
        surface.blit(number, number.get_rect(center=(box.left + 30 * unit, box.centery)))
        surface.blit(title, title.get_rect(bottomleft=(box.left + 58 * unit, box.centery + unit)))
        surface.blit(note, (box.left + 58 * unit, box.centery + unit))
