"""Words for the board: captions, labels and comic-book shouts. The pictures are shared, so leave them alone."""

from functools import lru_cache

import pygame

from znutar.window.toolkit import theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face


@lru_cache(maxsize=256)
def words(text: str, face: Face, size: float, colour: Colour, width: float | None = None) -> pygame.Surface:
    """One line, made smaller if it would be wider than `width`."""
    natural = theme.font(face, size).size(text)[0]
    return theme.font(face, size * width / natural if width and natural > width else size).render(text, True, colour)


@lru_cache(maxsize=64)
def shout(text: str, size: float, colour: Colour, width: float | None = None) -> pygame.Surface:
    """Outlined in ink, to read on any floor."""
    # The slanted letters overhang their own box, so a space on each side keeps them whole.
    fill, ink = (words(f" {text} ", Face.TITLE, size, tint, width) for tint in (colour, theme.INK))
    edge = max(2, round(size / 16))
    picture = pygame.Surface((fill.width + 2 * edge, fill.height + 2 * edge), pygame.SRCALPHA)
    for angle in range(0, 360, 30):
        picture.blit(ink, pygame.Vector2(edge, 0).rotate(angle) + pygame.Vector2(edge + 0.5))
    picture.blit(fill, (edge, edge))
    return picture


@lru_cache(maxsize=8)
def caption(text: str, unit: float, width: int) -> pygame.Surface:
    """A comic's caption box, wrapped to fit in `width`."""
    margin = round(12 * unit)
    lines = theme.font(Face.BOLD, 17 * unit).render(text, True, theme.INK, wraplength=max(margin, width - 2 * margin))
    written = lines.get_bounding_rect().right
    box = plate((written + 2 * margin, lines.height + margin), theme.CREAM, margin // 2, 2 * unit).copy()
    box.blit(lines, (margin, margin // 2))
    return box
