"""A fight's pieces drawn large, each on a card with its numbers."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import pygame

from game.pieces import Stage
from game.view import View
from znutar.planning import phrases
from znutar.planning.tokens import Badge, Token
from znutar.text import wording
from znutar.window.board.sprites import sprite
from znutar.window.toolkit import theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Style, Ui, label
from znutar.window.toolkit.widgets.text import shortened, write_line

SIZE = 100, 126
"""At 1280x720."""
_MOST_APART = 9
_SIDES = ("crew", "monster", "fence", "weapon")
_FATES = {"skull": "killed", "bite": "eaten", "zzz": "stunned", "target": "killed next", "warning": "burnt"}


class Card(NamedTuple):
    tokens: tuple[Token, ...]
    name: str
    numbers: str
    weapon: str
    badge: Badge | None


def cards_of(view: View, tokens: Sequence[Token]) -> list[Card]:
    """Every fighter apart, unless there are many: then like monsters with like chances share a card."""
    many = sum(token.kind in ("crew", "monster") for token in tokens) > _MOST_APART
    piles: dict[Hashable, list[Token]] = {}
    for token in sorted(tokens, key=lambda token: _SIDES.index(token.kind)):
        apart = token.kind == "crew" or (token.kind == "monster" and not many)
        badge = token.badge and token.badge.text
        likeness = token.kind, token.art, token.live, token.known, token.stunned, token.gauge, token.selected, badge
        piles.setdefault(token.key if apart else likeness, []).append(token)
    return [_card(view, tuple(pile)) for pile in piles.values()]


def _card(view: View, pile: tuple[Token, ...]) -> Card:
    first = pile[0]
    name = wording.census(Stage(it.art) for it in pile) if first.number and pile[1:] else first.name
    weapon = view.level.weapons[first.held].name if first.held else "Bare hands" * (first.kind == "crew")
    return Card(pile, name, phrases.fighting_numbers(view, first), "Stunned" if first.stunned else weapon, first.badge)


def grid(count: int, scale: float, room: tuple[int, int]) -> tuple[int, tuple[int, int]]:
    """How many cards go across, and the size of each, for the fewest rows that keep them readable in `room`."""

    def shrunk(rows: int) -> float:
        return min(scale, room[0] / ceil(count / rows) / SIZE[0], room[1] / rows / SIZE[1])

    rows = max(range(1, count + 1), key=lambda rows: min(shrunk(rows), 0.9 * scale))
    return ceil(count / rows), (max(1, int(SIZE[0] * shrunk(rows))), max(1, int(SIZE[1] * shrunk(rows))))


@lru_cache(maxsize=128)
def picture(card: Card, size: tuple[int, int], fill: Colour, ring: Colour | None = None) -> pygame.Surface:
    ui = Ui()
    ui.surface, ui.scale = pygame.Surface(size, pygame.SRCALPHA), size[0] / SIZE[0]
    face = ui.rect.inflate(-ui.px(4), -ui.px(4))
    pygame.draw.rect(ui.surface, fill, face, border_radius=ui.px(8))
    portrait = sprite([replace(token, badge=None, recedes=False) for token in card.tokens], ui.px(54))
    ui.surface.blit(portrait, portrait.get_rect(midtop=(face.centerx, face.top + ui.px(3))))
    if (owner := card.tokens[0].owner) and card.tokens[0].owner_name:
        colour, strip = theme.player(owner - 1).fill, face.move_to(height=ui.px(14)).inflate(-ui.px(8), 0)
        style = Style(11, theme.text_on(colour), Face.BOLD, "centre")
        strip.bottom = face.top + ui.px(58)
        ui.surface.blit(plate(strip.size, colour, ui.px(5), 0), strip)
        write_line(ui, strip, shortened(ui, card.tokens[0].owner_name, strip.width - ui.px(4), style), style)
    line = pygame.Rect(face.left + ui.px(3), face.top + ui.px(57), face.width - ui.px(6), ui.px(15))
    for text, style in (
        (card.name, Style(13, theme.TEXT, Face.BOLD, "centre")),
        (card.numbers, Style(12, theme.TEXT_DIM, align="centre")),
        (card.weapon, Style(12, theme.TEXT_DIM, align="centre")),
    ):
        label(ui, line, text, style)
        line.top = line.bottom
    if card.badge:
        strip, colour = face.move_to(height=ui.px(19)).move_to(bottom=face.bottom), theme.TONES[card.badge.tone]
        ui.surface.blit(plate(strip.size, colour, ui.px(8), 0), strip)
        text = f"{card.badge.text} {_FATES.get(card.badge.icon, '')}".strip()
        label(ui, strip.inflate(-ui.px(4), 0), text, Style(13, theme.text_on(colour), Face.BOLD, "centre"))
    if ring:
        pygame.draw.rect(ui.surface, ring, face, max(1, ui.px(2)), ui.px(8))
    return ui.surface
