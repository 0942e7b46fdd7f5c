"""The big moment: the crew find out what a weapon does."""

from functools import lru_cache
from math import cos, pi, sin

import pygame
from pygame import Vector2

from game.engine import events as e
from game.model.effects import NO_EFFECT, Effect
from game.model.words import listing
from game.pieces import WeaponId
from znutar.text import wording
from znutar.window.playback import flourishes
from znutar.window.playback.beat import Beat
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import presence, span, spring, swell
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import caption, shout, words
from znutar.window.toolkit.theme import Colour, Face

_FLIP = 0.05
"""The share of the beat that the chit takes to turn edge on, and again to turn face up."""


def _news(effect: Effect) -> tuple[Colour, str]:
    """The colour and the sound with which it is greeted."""
    if effect.helpful:
        return theme.GOOD, "good_news"
    return (theme.DANGER, "bad_news") if effect.harmful else (theme.TEXT_DIM, "no_news")


class Reveal(Beat[e.Revealed | e.Mixed]):
    seconds, lands, settles, hurried = 2.8, 0.42, 0.42, False
    captioned = False
    suspense = flashes = in_front = True
    shortest = 1.0
    grandeur = 1.0

    def prepare(self) -> None:
        event = self.events[0]
        self._effect = event.effect
        self.sounds = [(0.03, "drumroll"), (self.lands, _news(self._effect)[1])]
        self._weapons = event.weapons if isinstance(event, e.Mixed) else (event.weapon,)
        self.focus = self.events[0].area

    def headline(self, turned: bool) -> str:
        return wording.EFFECTS[self._effect.kind].cry if turned else "What does it do?"

    def footnote(self, turned: bool) -> str:
        return "And so it will for the rest of the game." if turned else "Nobody has tried this on them before..."

    def draw_over(self, frame: Frame) -> None:
        unit, centre = frame.unit * self.grandeur, Vector2(frame.viewport.center)
        turned, (colour, _) = frame.share >= self.lands, _news(self._effect)
        size = min(spring(span(frame.share, 0, 0.12)), 1 - span(frame.share, 0.95, 1) ** 2 if turned else 2)
        size = 1.0 if frame.calm else size
        frame.veil(theme.SPACE, 0.88 * self.grandeur * presence(frame.share, 0.06))
        if frame.flashes and turned and isinstance(self.events[0], e.Revealed) and self._effect != NO_EFFECT:
            spread = spring(span(frame.share, self.lands, self.lands + 0.1))
            reach = Vector2(frame.viewport.size).length() * 0.55 * size * spread
            _rays(frame, centre, reach, theme.mix(colour, theme.SPACE, 0.68))

        def show(picture: pygame.Surface, x: float, y: float, scale: float = 1) -> None:
            frame.stamp(picture, centre + Vector2(x, y) * unit * size, size * scale)

        names = listing(self.level.weapons[kind].name for kind in self._weapons)
        show(_card(self._weapons, names, unit), 0, 0)
        self._draw_chit(frame, centre + Vector2(135, -26) * unit * size, 170 * unit, size)
        pop = frame.pop(span(frame.share, self.lands, self.lands + 0.08)) if turned else 1
        meaning = self._effect.meaning.capitalize() if turned else "Untried"
        show(words(meaning, Face.HEADING, 30 * unit, theme.INK if turned else theme.INK_DIM, 240 * unit), 135, 92, pop)
        show(shout(self.headline(turned), 72 * unit, colour if turned else theme.ACCENT), 0, -200, pop)
        show(caption(self.footnote(turned), frame.unit, frame.viewport.width), 0, 180)

    def _draw_chit(self, frame: Frame, centre: Vector2, side: float, size: float) -> None:
        """It trembles more and more, and then it flips."""
        turned = frame.share >= self.lands
        flip = 0 if frame.calm else span(frame.share, self.lands - _FLIP, self.lands + _FLIP)
        chit = art.effect(self._effect.kind if turned else "unknown", side)
        if 0 < flip < 1:
            chit = pygame.transform.smoothscale(chit, (max(1, chit.width * abs(cos(pi * flip))), chit.height))
        tremble = 0 if flip else 9 * span(frame.share, 0.1, self.lands) * sin(frame.share * 130)
        frame.stamp(chit, centre, size * (1 + 0.25 * swell(flip)), tremble)
        if self._effect != NO_EFFECT:
            colour = theme.MONSTER if self._effect.harmful else theme.ACCENT
            flourishes.spray(frame, centre, span(frame.share, self.lands, 0.7), colour, side * 1.7, drops=22)


class Mix(Reveal):
    """Untried weapons that meet teach nothing, so they get less of a fuss."""

    seconds, hurried = 2.2, True
    grandeur = 0.72

    def headline(self, turned: bool) -> str:
        return "Just this once!" if turned else "They mix!"

    def footnote(self, turned: bool) -> str:
        return "Untried weapons used together: nothing is learnt."


@lru_cache(maxsize=4)
def _card(weapons: tuple[WeaponId, ...], names: str, unit: float) -> pygame.Surface:
    """The weapons on the left, and room for the chit on the right."""
    card = plate((round(560 * unit), round(280 * unit)), theme.CREAM, round(24 * unit), 5 * unit).copy()
    side = min(170, 250 / len(weapons))
    for place, kind in enumerate(weapons):
        picture = art.weapon(kind, side * unit)
        card.blit(picture, picture.get_rect(center=Vector2(145 + side * (place - (len(weapons) - 1) / 2), 114) * unit))
    if len(weapons) == 1:
        name = words(names, Face.HEADING, 30 * unit, theme.INK, 240 * unit)
    else:
        font = theme.font(Face.HEADING, (24 if len(weapons) == 2 else 17) * unit)
        name = font.render(names, True, theme.INK, wraplength=round(250 * unit))
        name = name.subsurface(name.get_bounding_rect())
    card.blit(name, name.get_rect(center=Vector2(145, 232) * unit))
    arrow = art.icon("arrow_right", 40 * unit, theme.INK_DIM)
    card.blit(arrow, arrow.get_rect(center=Vector2(290, 114) * unit))
    return card


def _rays(frame: Frame, centre: Vector2, reach: float, colour: Colour) -> None:
    for ray in range(14):
        edge = Vector2(reach, 0).rotate(ray * 360 / 14 + frame.share * 50)
        pygame.draw.polygon(frame.surface, colour, (centre, centre + edge, centre + edge.rotate(11)))
