"""The picture of a token or a stack. Every mark stays inside its square, so that none hides a neighbour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from znutar.planning.tokens import Token, TokenKind
from znutar.text.presenter import Gauge
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face

_UNOWNED: Colour = (222, 216, 236)
_NUMBERED_FROM = 34


class _Appearance(NamedTuple):
    kind: TokenKind
    art: str
    pieces: int
    owner: int | None
    stunned: bool
    has_order: bool
    held: str | None
    selected: bool
    number: int | None
    live: bool
    gauge: Gauge | None


def sprite(tokens: Sequence[Token], size: int) -> pygame.Surface:
    """A stack shows its selected token, or else its first, and only the marks that are true of all in it."""
    top = next((token for token in tokens if token.selected), tokens[0])
    alone = len(tokens) == 1
    look = _Appearance(
        top.kind,
        top.art,
        len(tokens),
        top.owner if all(token.owner == top.owner for token in tokens) else None,
        all(token.stunned for token in tokens),
        all(token.has_order for token in tokens),
        top.held if alone else None,
        top.selected,
        top.number if alone and size >= _NUMBERED_FROM else None,
        top.live,
        top.gauge if all(token.gauge == top.gauge for token in tokens) else None,
    )
    return _draw(look, max(1, size))


@lru_cache(maxsize=768)
def _draw(look: _Appearance, size: int) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    square = surface.get_rect()
    if look.selected:
        surface.blit(plate(square.size, theme.ACCENT, size // 5, max(1, size // 16)), square)
    if look.kind == "crew":
        _crew(surface, look)
    elif look.kind == "monster":
        _centred(surface, art.monster(look.art, size, look.stunned))
    else:
        side = round(size * 0.8)
        _centred(surface, plate((side, side), theme.ACCENT if look.live else theme.TEXT, size // 5, size / 30))
        _centred(surface, art.weapon(look.art, size * 0.7))
    if size >= 14:
        _marks(surface, look)
    if look.gauge and size >= (_NUMBERED_FROM if look.pieces > 1 else 14):
        _gauge(surface, look.gauge)
    return surface


def _crew(surface: pygame.Surface, look: _Appearance) -> None:
    size = surface.width
    fill = theme.player(look.owner - 1).fill if look.owner else _UNOWNED
    side = round(size * (0.84 if look.selected else 0.98))
    _centred(surface, plate((side, side), fill, side, max(1, size / 24)))
    portrait = art.crew(look.art, side * 0.92)
    _centred(surface, pygame.transform.grayscale(portrait) if look.stunned else portrait)


def _marks(surface: pygame.Surface, look: _Appearance) -> None:
    """Owner or number at the top left, state at the top right, weapon or count at the bottom right."""
    size = surface.width
    mark = round(max(9, size * 0.33))
    if look.owner:
        colour = theme.player(look.owner - 1)
        surface.blit(_tag(str(look.owner), mark, colour.fill, colour.text), (0, 0))
    elif look.number is not None:
        surface.blit(_tag(str(look.number), round(max(11, size * 0.26)), theme.CREAM, theme.INK), (0, 0))

    states = (("zzz", theme.INFO, look.stunned), ("tick", theme.GOOD, look.has_order), ("bolt", theme.TEXT, look.live))
    for row, (icon, fill) in enumerate((icon, fill) for icon, fill, shown in states if shown):
        badge = plate((mark + 1, mark + 1), fill, mark, max(1, mark / 14)).copy()
        _centred(badge, art.icon(icon, mark * 0.8, theme.INK))
        surface.blit(badge, badge.get_rect(topright=(size, row * mark)))

    if look.pieces > 1:
        corner = _tag(f"×{look.pieces}", round(max(11, size * 0.36)), theme.INK, theme.TEXT)
    elif look.held:
        side = round(max(12, size * 0.44))
        corner = plate((side, side), theme.TEXT, side // 4, max(1, size / 40)).copy()
        _centred(corner, art.weapon(look.held, side * 0.9))
    else:
        return
    surface.blit(corner, corner.get_rect(bottomright=(size, size)))


def _gauge(surface: pygame.Surface, gauge: Gauge) -> None:
    """At the bottom left, light on dark, where an owner's or a monster's number is never."""
    fill, ink = (theme.DANGER_DARK, theme.TEXT) if gauge.alarming else (theme.PANEL_RAISED, theme.ACCENT)
    tag = _tag(gauge.reading, round(max(11, surface.width * 0.33)), fill, ink)
    surface.blit(tag, tag.get_rect(bottomleft=(0, surface.height)))


def _tag(text: str, height: int, fill: Colour, ink: Colour) -> pygame.Surface:
    letters = theme.font(Face.BOLD, height * 0.98).render(text, True, ink)
    letters = letters.subsurface(letters.get_bounding_rect())
    width = max(height - 1, letters.width + height // 3)
    tag = plate((width, height), fill, height // 3, height / 16).copy()
    _centred(tag, letters)
    return tag


def _centred(surface: pygame.Surface, picture: pygame.Surface) -> None:
    surface.blit(picture, ((surface.width - picture.width) // 2, (surface.height - picture.height) // 2))
