"""The picture of a token or a stack. Every mark stays inside its square, so that none hides a neighbour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from znutar.planning.tokens import Badge, Token, TokenKind
from znutar.text.knowledge import Knowledge
from znutar.text.presenter import Gauge
from znutar.window.board import badges
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets.players import legible_initial

MEANINGS = {
    Knowledge.UNTRIED: "nobody knows yet",
    Knowledge.GOOD: "it hurts monsters",
    Knowledge.USELESS: "it does nothing",
    Knowledge.HARMFUL: "it helps the monsters",
    Knowledge.SENSED: "known, but not by trying",
    Knowledge.EMPTY: "it has no shots left",
}
"""What each mark on a weapon says, for legends."""
_WEAPON_PLATE: Colour = (104, 102, 136)
_MARKED_FROM, _ARMED_FROM, _NUMBERED_FROM = 14, 28, 34
_GHOST_ALPHA = 56
_RECEDED_SIZE, _RECEDED_ALPHA = 0.8, 130
# The middles of the faces in a pile of two and of three, front one first, in shares of the square.
_HUDDLES = {2: ((0.36, 0.62), (0.65, 0.36)), 3: ((0.5, 0.66), (0.31, 0.33), (0.69, 0.33))}


class _Face(NamedTuple):
    art: str
    owner: int | None
    stunned: bool
    recedes: bool = False


class _Appearance(NamedTuple):
    kind: TokenKind
    faces: tuple[_Face, ...]
    tally: str
    owner: int | None
    stunned: bool
    has_order: bool
    held: str | None
    selected: bool
    number: int | None
    live: bool
    gauge: Gauge | None
    knowledge: Knowledge | None
    badge: Badge | None
    initial: str


def sprite(tokens: Sequence[Token], size: int) -> pygame.Surface:
    """A stack shows a few of its pieces, its gravest badge, and only those other marks that are true of all in it.

    Its count has a "×" only if all its pieces are alike.
    """
    worst = badges.gravest(tokens)
    top = next((token for token in tokens if token.selected), worst or tokens[0])
    top = next((token for token in tokens if not token.recedes), top) if top.recedes else top
    alone, armed = len(tokens) == 1, top.kind in ("weapon", "fence")
    faces = list(dict.fromkeys(_Face(token.art, token.owner, token.stunned, token.recedes) for token in (top, *tokens)))
    alike = all(face.art == top.art for face in faces)
    if top.kind == "monster" and not alone and not faces[1:]:
        faces *= 2
    look = _Appearance(
        top.kind,
        tuple(faces[: 3 if top.kind == "crew" else 2]),
        "" if alone else f"{'×' * alike}{len(tokens)}",
        top.owner if all(token.owner == top.owner for token in tokens) else None,
        all(token.stunned for token in tokens),
        all(token.has_order for token in tokens),
        top.held if alone else None,
        top.selected,
        top.number if alone and size >= _NUMBERED_FROM else None,
        top.live,
        top.gauge if all(token.gauge == top.gauge for token in tokens) else None,
        top.knowledge if alone or (armed and all(token.knowledge == top.knowledge for token in tokens)) else None,
        worst.badge._replace(chance=0) if worst and worst.badge else None,
        top.initial,
    )
    return _draw(look, max(1, size))


def body(token: Token, size: int) -> pygame.Surface:
    """A piece with no marks, as one of a crowd."""
    return _body(token.kind, _Face(token.art, token.owner, token.stunned, token.recedes), size)


@lru_cache(maxsize=256)
def _body(kind: TokenKind, face: _Face, size: int) -> pygame.Surface:
    """Without its margin, and a young monster larger, so that a crowd of them is dense."""
    whole = _figure(kind, face, round(size * 1.25) if kind == "monster" and face.art != "adult" else size)
    return whole.subsurface(whole.get_bounding_rect())


def ghost(tokens: Sequence[Token], size: int) -> pygame.Surface:
    """What is left where a planned move begins."""
    return _ghost(tokens[0].kind, tokens[0].art, size)


@lru_cache(maxsize=128)
def _ghost(kind: TokenKind, name: str, size: int) -> pygame.Surface:
    picture = pygame.transform.grayscale(_figure(kind, _Face(name, None, False), max(1, round(size * 0.8))))
    picture.set_alpha(_GHOST_ALPHA)
    return picture


@lru_cache(maxsize=768)
def _draw(look: _Appearance, size: int) -> pygame.Surface:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    square, rim = surface.get_rect(), badges.alarm(look.badge)
    armed = look.kind in ("weapon", "fence")
    if look.selected:
        surface.blit(plate(square.size, theme.ACCENT, size // 5, max(1, size // 16)), square)
    side = round(size * (0.86 if look.selected or (armed and look.live) else 0.92 if armed else 1))
    if armed:
        _centred(surface, plate((side, side), theme.ACCENT if look.live else _WEAPON_PLATE, size // 5, size / 30))
    elif rim and not look.faces[0].recedes:
        _centred(surface, plate((side, side), rim, side, 0 if rim == theme.ALARM else 1))
        side -= 2 * max(2, round(size * 0.08))
    if look.faces[1:]:
        for (x, y), face in reversed(list(zip(_HUDDLES[len(look.faces)], look.faces, strict=True))):
            part = max(1, round(side * ({"crew": 0.64, "monster": 0.8}.get(look.kind, 0.72))))
            one = _body(look.kind, face, part)
            surface.blit(one, one.get_rect(center=(x * size, y * size)).clamp(square))
    else:
        _centred(surface, _figure(look.kind, look.faces[0], max(1, side)))
    if size >= _MARKED_FROM:
        (_weapon_marks if armed and not look.live else _marks)(surface, look)
    return surface


def _figure(kind: TokenKind, face: _Face, size: int) -> pygame.Surface:
    if kind == "monster":
        return art.monster(face.art, size, face.stunned)
    if kind != "crew":
        return art.weapon(face.art, size * 0.88)
    if face.recedes:
        faded, small = pygame.Surface((size, size), pygame.SRCALPHA), max(1, round(size * _RECEDED_SIZE))
        _centred(faded, _figure(kind, face._replace(recedes=False), small))
        faded.fill((255, 255, 255, _RECEDED_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
        return faded
    colour, line = theme.player((face.owner or 1) - 1), max(1, round(size / 24))
    disc, inner = plate((size, size), colour.bright, size, max(1, size / 24)).copy(), max(1, size - 4 * line)
    _centred(disc, plate((inner, inner), colour.fill, size, 0))
    portrait = art.crew(face.art, size * 0.92)
    _centred(disc, pygame.transform.grayscale(portrait) if face.stunned else portrait)
    return disc


def _weapon_marks(surface: pygame.Surface, look: _Appearance) -> None:
    """What is known of it at the top left, and the count at the bottom right."""
    size = surface.width
    if look.knowledge:
        surface.blit(art.knowledge(look.knowledge, max(10, size * 0.44)), (0, 0))
    if look.tally:
        count = _tag(look.tally, round(max(10, size * 0.38)), theme.INK, theme.TEXT_DIM)
        surface.blit(count, count.get_rect(bottomright=(size, size)))


def _marks(surface: pygame.Surface, look: _Appearance) -> None:
    """Owner or number and then states down the left, weapon or count on the right, and the badge along the foot."""
    size = surface.width
    mark = round(max(9, size * 0.28))
    badge = badges.picture(look.badge.text, look.badge.tone, look.badge.icon, size) if look.badge else None
    foot = size - (badge.height - 1 if badge else 0)
    column = []
    if look.owner:
        colour = theme.player(look.owner - 1)
        column.append(
            _tag(legible_initial(look.owner, look.initial or str(look.owner)), mark + 1, colour.fill, colour.text)
        )
    elif look.number is not None:
        column.append(_tag(str(look.number), round(max(11, size * 0.26)), theme.INK, theme.TEXT_DIM))
    states = (("zzz", theme.INFO, look.stunned), ("tick", theme.GOOD, look.has_order), ("bolt", theme.TEXT, look.live))
    for icon, fill in ((icon, fill) for icon, fill, shown in states if shown):
        column.append(plate((mark + 1, mark + 1), fill, mark, max(1, mark / 14)).copy())
        _centred(column[-1], art.icon(icon, mark * 0.8, theme.INK))
    # A small token has room for only one number.
    numbered = size >= _NUMBERED_FROM or not (look.tally or badge)
    gauge = _gauge(look.gauge, size) if look.gauge and numbered else None
    place = pygame.Rect(0, 0, 0, 0)
    for row, picture in enumerate(column):
        fits = not row or place.bottom + picture.height <= foot - (gauge.height if gauge else 0)
        place = surface.blit(picture, place.bottomleft if fits else place.topright)
    if gauge:
        surface.blit(gauge, gauge.get_rect(bottomleft=(0, foot)))

    if look.tally:
        fill, ink = (theme.TEXT, theme.INK) if look.kind == "monster" else (theme.INK, theme.TEXT)
        count = _tag(look.tally, round(max(11, size * 0.38)), fill, ink)
        surface.blit(count, count.get_rect(topright=(size, 0)) if badge else count.get_rect(bottomright=(size, size)))
    elif look.held and (size >= _ARMED_FROM or not badge):
        _held(surface, look.held, look.knowledge, foot)
    elif look.knowledge:
        known = art.knowledge(look.knowledge, mark + 1)
        surface.blit(known, known.get_rect(topright=(size, 0)))
    if badge:
        surface.blit(badge, badge.get_rect(midbottom=(size // 2, size)))


def _held(surface: pygame.Surface, weapon: str, knowledge: Knowledge | None, foot: int) -> None:
    size = surface.width
    side = round(max(11, size * 0.4))
    corner = plate((side, side), theme.TEXT_DIM, side // 4, max(1, size / 40)).copy()
    _centred(corner, art.weapon(weapon, side * 0.9))
    place = surface.blit(corner, corner.get_rect(bottomright=(size, foot)))
    if knowledge:
        known = art.knowledge(knowledge, max(9, size * 0.28))
        surface.blit(known, known.get_rect(bottomright=(size, place.top + 2)).clamp(surface.get_rect()))


def _gauge(gauge: Gauge, size: int) -> pygame.Surface:
    fill, ink = (theme.DANGER_DARK, theme.TEXT) if gauge.alarming else (theme.PANEL_RAISED, theme.ACCENT)
    return _tag(gauge.reading, round(max(11, size * 0.3)), fill, ink)


def _tag(text: str, height: int, fill: Colour, ink: Colour) -> pygame.Surface:
    letters = theme.font(Face.BOLD, height * 0.98).render(text, True, ink)
    letters = letters.subsurface(letters.get_bounding_rect())
    width = max(height - 1, letters.width + height // 3)
    tag = plate((width, height), fill, height // 3, height / 16).copy()
    _centred(tag, letters)
    return tag


def _centred(surface: pygame.Surface, picture: pygame.Surface) -> None:
    surface.blit(picture, ((surface.width - picture.width) // 2, (surface.height - picture.height) // 2))
