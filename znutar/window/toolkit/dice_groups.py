"""Drawing a rule module's dice: how each looks, and how labelled groups of them flow into lines."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from game.view import DiceGroup
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.theme import Face


class Spread(NamedTuple):
    """Every rect is measured from the spread's top left."""

    dice: list[tuple[int, bool, pygame.Rect]]
    """Each one's face, whether it is special, and its square."""
    labels: list[tuple[pygame.Surface, pygame.Rect]]
    width: int
    height: int


@lru_cache(maxsize=256)
def die(face: int, size: int, special: bool = False) -> pygame.Surface:
    """A special die is a negative, so that it differs by more than its colour. A face with no pips is a numeral."""
    if not 1 <= face <= 6:
        picture = plate((size, size), theme.ACCENT, size // 4, size / 20).copy()
        numeral = theme.font(Face.HEADING, size * 0.8 / len(str(face)) ** 0.3).render(str(face), True, theme.INK)
        numeral = numeral.subsurface(numeral.get_bounding_rect())
        picture.blit(numeral, numeral.get_rect(center=picture.get_rect().center))
        return picture
    if not special:
        return art.die(face, size)
    picture = pygame.transform.invert(pygame.transform.grayscale(art.die(face, size)))
    picture.blit(picture.copy(), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    picture.fill(theme.ACCENT, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@lru_cache(maxsize=512)
def spread(groups: tuple[DiceGroup, ...], pitch: int, width: int) -> Spread:
    """Each die takes `pitch` pixels. A group starts a new line sooner than be split."""
    dice, labels, left, top = [], [], 0, 0
    for group in (group for group in groups if group.faces):
        name = theme.font(Face.BODY, max(pitch * 0.5, min(pitch * 0.7, 13))).render(group.label, True, theme.TEXT_DIM)
        indent = name.width + pitch // 5 if group.label else 0
        if left and left + indent + pitch * len(group.faces) > width:
            left, top = 0, top + pitch
        if group.label:
            labels.append((name, name.get_rect(midleft=(left, top + pitch // 2))))
        left += indent
        for face in group.faces:
            if left and left + pitch > width:
                left, top = 0, top + pitch
            dice.append((face, group.special, pygame.Rect(left, top, pitch, pitch)))
            left += pitch
        left += pitch // 3
    return Spread(dice, labels, max((rect.right for *_, rect in dice), default=0), top + pitch if dice else 0)


def pictures(laid: Spread, corner: tuple[int, int]) -> Iterator[tuple[pygame.Surface, pygame.Rect]]:
    """The dice at rest and their labels, ready to blit."""
    for picture, rect in laid.labels:
        yield picture, rect.move(corner)
    for face, special, rect in laid.dice:
        yield die(face, round(rect.width * 0.92), special), rect.move(corner)
