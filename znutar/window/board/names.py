"""Sets an area's name in its label box."""

from functools import lru_cache

import pygame

from levels.deck import NAME_HEIGHT
from znutar.window.toolkit import theme
from znutar.window.toolkit.fonts import Font
from znutar.window.toolkit.theme import Colour, Face

NAME: Colour = (168, 165, 196)
_SMALLEST = 6


@lru_cache(maxsize=1024)
def lettering(name: str, box: tuple[int, int], scale: float) -> pygame.Surface | None:
    """The name in the largest type that fits, on one line or two. None if it would be too small to read."""
    words = name.split()
    breaks = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    # Names grow more slowly than the ship, so that zooming in is not all lettering.
    largest = NAME_HEIGHT * 0.88 * min(scale, (scale * 12) ** 0.5 * 1.1)
    for size in range(max(_SMALLEST, round(largest)), _SMALLEST - 1, -1):
        font = theme.font(Face.BOLD, size)
        evenest = sorted(breaks, key=lambda lines: max(font.size(line)[0] for line in lines))[:1]
        for lines in ([" ".join(words)], *evenest):
            if max(font.size(line)[0] for line in lines) <= box[0]:
                picture = _set(lines, font, size)
                if picture.height <= box[1]:
                    return picture
    return None


@lru_cache(maxsize=256)
def plated(letters: pygame.Surface, ground: Colour) -> pygame.Surface:
    margin = max(1, min(letters.height, 24) // 8)
    plate = pygame.Surface((letters.width + 2 * margin + 2, letters.height + 2 * margin), pygame.SRCALPHA)
    pygame.draw.rect(plate, ground, plate.get_rect(), border_radius=margin + 2)
    plate.blit(letters, (margin + 1, margin))
    return plate


def _set(lines: list[str], font: Font, size: int) -> pygame.Surface:
    pictures = [font.render(line, True, NAME) for line in lines]
    leading = round(size * 1.04)
    width = max(picture.width for picture in pictures)
    page = pygame.Surface((width, pictures[-1].height + leading * (len(lines) - 1)), pygame.SRCALPHA)
    for row, picture in enumerate(pictures):
        page.blit(picture, ((width - picture.width) // 2, row * leading))
    ink = page.get_bounding_rect()
    return page.subsurface((0, ink.top, width, ink.height))
