"""The window's colours and type."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import pygame

from znutar.planning.rows import Tone
from znutar.window.toolkit.fonts import Font

Colour = tuple[int, int, int]

# Dark grounds, from back to front.
SPACE: Colour = (20, 16, 48)
PANEL: Colour = (36, 30, 74)
PANEL_RAISED: Colour = (54, 46, 104)
PANEL_HOVER: Colour = (66, 57, 124)
BORDER: Colour = (104, 94, 168)

# Text and signals for the dark grounds. Each is also a ground for INK.
TEXT: Colour = (255, 247, 230)
TEXT_DIM: Colour = (190, 183, 224)
ACCENT: Colour = (255, 207, 63)
INFO: Colour = (125, 203, 255)
GOOD: Colour = (94, 224, 200)  # turquoise, since green always means monsters
WARNING: Colour = (255, 169, 77)
DANGER: Colour = (255, 148, 148)
MONSTER: Colour = (143, 224, 36)
TONES = dict(zip(Tone, (TEXT, TEXT_DIM, ACCENT, INFO, GOOD, WARNING, DANGER, MONSTER), strict=True))
ALARM: Colour = (228, 24, 52)  # a ground for white, kept for a piece that will probably die

# The light ground, and what is written on it.
CREAM: Colour = (255, 243, 214)
INK: Colour = (27, 21, 48)  # also the outline of every drawing
INK_DIM: Colour = (88, 78, 118)
DANGER_DARK: Colour = (184, 32, 56)


class PlayerColour(NamedTuple):
    name: str
    fill: Colour
    text: Colour

    @property
    def bright(self) -> Colour:
        """For a thin line on a dark ground, where a dark `fill` would be lost."""
        return self.fill if self.text == INK else mix(self.fill, TEXT, 0.45)


# They stay apart from each other, and from ALARM and MONSTER, under each kind of colour blindness. A test measures it.
PLAYERS = (
    PlayerColour("Blue", (77, 160, 245), INK),
    PlayerColour("Orange", (253, 158, 96), INK),
    PlayerColour("Violet", (112, 14, 205), TEXT),
    PlayerColour("White", (240, 250, 236), INK),
    PlayerColour("Teal", (0, 100, 118), TEXT),
    PlayerColour("Pink", (232, 160, 214), INK),
    PlayerColour("Black", (20, 24, 14), TEXT),
)


def player(seat: int) -> PlayerColour:
    """The colour of a seat, counting from 0."""
    return PLAYERS[seat % len(PLAYERS)]


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    """The colour that lies `amount` (0 to 1) of the way from `start` to `end`."""
    blend = pygame.Color(start).lerp(end, min(1.0, max(0.0, amount)))
    return blend.r, blend.g, blend.b


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def text_on(ground: Colour) -> Colour:
    """INK or TEXT, whichever reads better on `ground`."""
    return max(INK, TEXT, key=lambda text: contrast(text, ground))


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


class Face(Enum):
    """The bundled typefaces. None has arrows, ticks or dice: `art` draws those."""

    BODY = "fonts/AtkinsonHyperlegibleNext-Regular.ttf"
    BOLD = "fonts/AtkinsonHyperlegibleNext-Bold.ttf"
    HEADING = "fonts/LilitaOne-Regular.ttf"
    TITLE = "fonts/Bangers-Regular.ttf"


def font(face: Face, size: float) -> Font:
    """`face` at `size` pixels to the em."""
    return _font(face, max(1, round(size)))


@lru_cache(maxsize=128)
def _font(face: Face, size: int) -> Font:
    return Font(face.value, size, bold=face is not Face.BODY)
