"""A board with a heading and a legend, as one PNG. It needs no display."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import pygame

from game.model.ship import Ship
from levels.deck import Deck
from znutar.window.board import Board
from znutar.window.toolkit import theme
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

_WIDTH, _MARGIN, _HEADING = 2400, 40, 120
_COLUMNS, _ROW, _LINE, ICON, _SECTION = 5, 84, 32, 64, 70
_BOARD_HEIGHTS = 900, 2400


class Entry(NamedTuple):
    picture: pygame.Surface
    name: str
    detail: str


class Poster(Board):
    """A picture can be zoomed but not hovered over, so it keeps pieces apart where a big screen would stack them."""

    def __init__(self, deck: Deck, ship: Ship) -> None:
        height = pygame.math.clamp(_WIDTH * deck.bounds.height / deck.bounds.width, *_BOARD_HEIGHTS)
        super().__init__(deck, ship, pygame.Rect(0, _HEADING, _WIDTH, height))

    @property
    def magnify(self) -> float:
        return 1.0

    @property
    def token_size(self) -> int:
        return max(1, min(110, round(5 * self.camera.scale)))

    def png(
        self, title: str, state: str, legend: Mapping[str, Sequence[Entry]], draw: Callable[[pygame.Surface], None]
    ) -> bytes:
        """`draw` draws the board."""
        sections = [_section(heading, entries) for heading, entries in legend.items() if entries]
        top = self.camera.viewport.bottom
        canvas = pygame.Surface((_WIDTH, top + sum(section.height for section in sections) + _MARGIN))
        canvas.fill(theme.PANEL)
        draw(canvas)
        left = words(f"{title} ", Face.TITLE, 76, theme.ACCENT, _WIDTH * 0.45)
        canvas.blit(left, left.get_rect(midleft=(_MARGIN, _HEADING / 2)))
        right = words(state, Face.HEADING, 44, theme.TEXT, _WIDTH * 0.5)
        canvas.blit(right, right.get_rect(midright=(_WIDTH - _MARGIN, _HEADING / 2)))
        for section in sections:
            top = canvas.blit(section, (_MARGIN, top)).bottom
        file = io.BytesIO()
        pygame.image.save(canvas, file, "png")
        return file.getvalue()


def _section(title: str, entries: Sequence[Entry]) -> pygame.Surface:
    rows = [entries[first : first + _COLUMNS] for first in range(0, len(entries), _COLUMNS)]
    heights = [_ROW + _LINE * max(entry.detail.count("\n") for entry in row) for row in rows]
    section = pygame.Surface((_WIDTH - 2 * _MARGIN, _SECTION + sum(heights)))
    section.fill(theme.PANEL)
    section.blit(words(title, Face.HEADING, 36, theme.ACCENT), (0, 20))
    column, top = section.width // _COLUMNS, _SECTION
    for row, height in zip(rows, heights, strict=True):
        for place, entry in enumerate(row):
            _card(section, pygame.Rect(place * column, top, column - 10, height - 8), entry)
        top += height
    return section


def _card(section: pygame.Surface, card: pygame.Rect, entry: Entry) -> None:
    pygame.draw.rect(section, theme.PANEL_RAISED, card, border_radius=14)
    section.blit(entry.picture, entry.picture.get_rect(midleft=(card.left + 8, card.top + (_ROW - 8) // 2)))
    left, room = card.left + ICON + 20, card.width - ICON - 30
    section.blit(words(entry.name, Face.BOLD, 28, theme.TEXT, room), (left, card.top + 3))
    for place, line in enumerate(entry.detail.splitlines()):
        section.blit(words(line, Face.BODY, 26, theme.TEXT_DIM, room), (left, card.top + 38 + place * _LINE))
