"""The mark of a player."""

import pygame

from znutar.window.toolkit import theme
from znutar.window.toolkit.fonts import can_draw
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets.text import Style, write_line
from znutar.window.toolkit.widgets.ui import Ui


def legible_initial(player: int, initial: str) -> str:
    """The seat's number stands in for a letter that no font here has, since empty boxes all look alike."""
    return initial if can_draw(initial) else str(player)


def seat_badge(ui: Ui, rect: pygame.Rect, player: int, initial: str) -> None:
    """His initial on his colour, as on his crew's tokens. The rim keeps a dark colour apart from the panel."""
    colour, radius = theme.player(player - 1), min(rect.width, rect.height, ui.px(30)) / 2
    pygame.draw.aacircle(ui.surface, theme.TEXT_DIM, rect.center, radius)
    pygame.draw.aacircle(ui.surface, colour.fill, rect.center, radius - max(1, ui.px(1)))
    if text := legible_initial(player, initial):
        size = radius * (1.0 if text[1:] else 1.25) / ui.scale / ui.text_size
        write_line(ui, rect, text, Style(size, colour.text, Face.BOLD, "centre"))
