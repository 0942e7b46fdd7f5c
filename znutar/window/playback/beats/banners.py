"""What concerns the whole ship: a new half-turn, the self-destruct and the end."""

from math import sin

import pygame
from pygame import Vector2

from game.engine import events as e
from game.model import endings
from game.model.endings import Result
from game.pieces import Side
from znutar.window.board.wreck import draw_wreck
from znutar.window.playback import flourishes
from znutar.window.playback.beat import Beat
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import presence, scatter, smooth, span, swell
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.lettering import shout
from znutar.window.toolkit.theme import Colour

_RESULTS = {
    Result.CREW: ("The crew win!", theme.GOOD, "victory"),
    Result.MONSTERS: ("The monsters win!", theme.MONSTER, "defeat"),
    Result.DRAW: ("A draw!", theme.ACCENT, "defeat"),
    Result.UNFINISHED: ("Out of time!", theme.ACCENT, "no_news"),
}


def _banner(frame: Frame, text: str, colour: Colour, mascot: pygame.Surface | None = None) -> None:
    """A band opens across the board, and the words sweep through it."""
    viewport, unit = frame.viewport, frame.unit
    band = pygame.Rect(0, 0, viewport.width, 116 * unit * (frame.calm or smooth(presence(frame.share, 0.15))))
    band.center = viewport.center
    if not band:
        return
    frame.veil(theme.SPACE, 0.9, band)
    for edge in (band.top, band.bottom):
        pygame.draw.line(frame.surface, colour, (band.left, edge), (band.right, edge), max(1, round(4 * unit)))
    sweep = 0 if frame.calm else (1 - span(frame.share, 0, 0.25)) ** 3 - span(frame.share, 0.8, 1) ** 3
    title = shout(text, 64 * unit, colour)
    centre = Vector2(band.center) + Vector2(sweep * viewport.width + (mascot.width / 2 if mascot else 0), 0)
    frame.stamp(title, centre)
    if mascot:
        frame.stamp(mascot, centre - ((title.width + mascot.width) / 2, 0), tilt=6 * sin(frame.share * 14))


class HalfBanner(Beat[e.HalfBegan]):
    seconds, settles, hurried = 0.85, 0.0, False
    captioned = False
    in_front = whole_ship = True
    shortest = 0.4

    def prepare(self) -> None:
        self.sounds = [(0, f"{self.events[0].side}_turn")]

    def draw_over(self, frame: Frame) -> None:
        half, size = self.events[0], 96 * frame.unit
        if half.side is Side.CREW:
            mascot = art.crew(next(iter(self.after.crew or self.level.crew)), size)
            _banner(frame, f"Turn {half.turn}: the crew", theme.INFO, mascot)
        else:
            _banner(frame, f"Turn {half.turn}: the monsters", theme.MONSTER, art.monster("adult", size))


class Finale(Beat[e.Ended]):
    seconds, settles, hurried = 2.4, 0.0, False
    flashes = in_front = whole_ship = True
    shortest = 1.0

    def prepare(self) -> None:
        self.sounds = [(0, _RESULTS[self.events[0].ending.result][2])]

    def draw_over(self, frame: Frame) -> None:
        ending = self.events[0].ending
        text, colour, _ = _RESULTS[ending.result]
        if ending == endings.SELF_DESTRUCT:
            draw_wreck(frame.surface, frame.board)
        flourishes.spray(
            frame, Vector2(frame.viewport.center), span(frame.share, 0.1, 0.9), colour, 480 * frame.unit, 40
        )
        _banner(frame, text, colour)


class SelfDestruct(Beat[e.SelfDestructed]):
    seconds, lands, settles, hurried = 4.0, 0.8, 0.8, False
    flashes = in_front = whole_ship = True
    shortest = 2.5
    _ZERO = 0.42
    sounds = [(0, "alarm"), (_ZERO, "boom"), (0.68, "boom")]

    def draw_over(self, frame: Frame) -> None:
        centre = Vector2(frame.viewport.center)
        if frame.share < self._ZERO:
            counted, tick = divmod(3 * frame.share / self._ZERO, 1)
            frame.veil(theme.DANGER_DARK, 0.35 * frame.flashes * swell(frame.share / self._ZERO))
            frame.stamp(
                shout(str(3 - int(counted)), 200 * frame.unit, theme.TEXT), centre, frame.pop(span(tick, 0, 0.4))
            )
            return
        for place, area in enumerate(self.level.ship.areas):
            start = self._ZERO + 0.25 * scatter(place)
            share = span(frame.share, start, start + 0.2)
            flourishes.flash(frame, "burst" if place % 3 else "flame", frame.spot(None, area), share, 3.5)
        if frame.share >= self.lands:
            draw_wreck(frame.surface, frame.board)
        if frame.flashes:
            frame.veil(theme.DANGER_DARK, (frame.share >= self.lands) * (1 - span(frame.share, 0.88, 1)))
            frame.veil(theme.ACCENT, min(span(frame.share, 0.66, self.lands), 1 - span(frame.share, self.lands, 0.9)))
        boom = shout("Ka-boom!", 150 * frame.unit, theme.TEXT)
        frame.stamp(boom, centre, frame.pop(span(frame.share, 0.66, 0.76)), opacity=1 - span(frame.share, 0.92, 1))
