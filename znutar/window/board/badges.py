"""The chance that a piece wears. Its own danger is a round pill, and what the plan does to it is a slanted tag."""

from collections.abc import Iterable
from functools import lru_cache

import pygame

from znutar.planning.rows import Tone
from znutar.planning.tokens import Badge, Token
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Colour, Face

_WHITE: Colour = (255, 255, 255)
_URGENCY = {Tone.DANGER: 3, Tone.WARNING: 2, Tone.DIM: 0}
_BLOWS = ("skull", "zzz")
_FINE = 4
_SMALL = 30


def gravest(tokens: Iterable[Token]) -> Token | None:
    """The one whose badge a stack wears. A warning comes before any other chance, however great."""
    worn = [(_URGENCY.get(it.badge.tone, 1), it.badge.chance, it) for it in tokens if it.badge]
    return max(worn, key=lambda one: one[:2])[2] if worn else None


def alarm(badge: Badge | None) -> Colour | None:
    """The colour of the rim that goes with a badge, if it is a warning."""
    return {Tone.DANGER: theme.ALARM, Tone.WARNING: theme.WARNING}.get(badge.tone) if badge else None


@lru_cache(maxsize=512)
def picture(text: str, tone: Tone, icon: str, size: int) -> pygame.Surface:
    """No wider than a token of `size`. When that is small it drops the icon, and then all but the digits."""
    height = min(size, round(max(11, size * 0.3) if tone is Tone.DIM else max(12, size * 0.38)))
    fill, ink = {Tone.DIM: (theme.INK, theme.TEXT_DIM), Tone.DANGER: (theme.ALARM, _WHITE)}.get(
        tone, (theme.TONES[tone], theme.INK)
    )
    sign, margin = art.icon(icon, height * 0.68, ink), height // 2 - 1
    short = text.replace("%", "")
    wordings = (text, True), (short, True), (text, False), (short, False), (short.strip("<>?"), False)
    # A slight danger is not worth hiding a small face for.
    for words, signed in wordings[3 if tone is Tone.DIM and size < _SMALL else 0 :]:
        letters = theme.font(Face.BOLD, height * 0.92).render(words, True, ink)
        letters = letters.subsurface(letters.get_bounding_rect())
        parts = [sign, letters] if signed else [letters]
        if (width := sum(part.width + 1 for part in parts) - 1) + margin <= size:
            break
    box = min(size, width + margin + 3), height
    badge = _slanted(box, fill) if icon in _BLOWS else plate(box, fill, height // 2, height / 14).copy()
    left = (badge.width - width) // 2
    for part in parts:
        badge.blit(part, (left, (height - part.height) // 2))
        left += part.width + 1
    return badge


def _slanted(size: tuple[int, int], fill: Colour) -> pygame.Surface:
    big = pygame.Surface((size[0] * _FINE, size[1] * _FINE), pygame.SRCALPHA)
    big.fill((*theme.INK, 0))
    for colour, inset in ((theme.INK, 0), (fill, big.height // 7)):
        box = big.get_rect().inflate(-inset, -inset)
        slant = box.height // 3
        corners = (box.left + slant, box.top), box.topright, (box.right - slant, box.bottom), box.bottomleft
        pygame.draw.polygon(big, colour, corners)
    return pygame.transform.smoothscale(big, size)


@lru_cache(maxsize=32)
def halo(size: int) -> pygame.Surface:
    """The red glow behind a piece of `size` that will probably die."""
    outer = round(size * 0.8) + 1
    glow = pygame.Surface((2 * outer, 2 * outer), pygame.SRCALPHA)
    for radius in range(outer, size // 3, -1):
        strength = min(1, (outer - radius) / (outer - size * 0.48)) ** 1.5
        pygame.draw.circle(glow, (*theme.ALARM, round(230 * strength)), (outer, outer), radius)
    return glow
