"""Small effects that several beats share. Each plays once, as `share` goes from 0 to 1, if the frame allows flashes."""

import pygame
from pygame import Vector2

from game.pieces import AreaId
from znutar.window.board.pen import Pen
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import scatter, span, spring
from znutar.window.toolkit import art, lettering, theme
from znutar.window.toolkit.theme import Colour


def flash(frame: Frame, name: str, centre: Vector2, share: float, tokens: float = 1.3) -> None:
    """One of the fx drawings, so many `tokens` wide, which springs up and fades."""
    if frame.flashes and 0 < share < 1:
        picture = art.fx(name, frame.size * tokens)
        frame.stamp(picture, centre, spring(span(share, 0, 0.4)), opacity=1 - span(share, 0.65, 1))


def ring(frame: Frame, centre: Vector2, share: float, colour: Colour) -> None:
    if frame.flashes and 0 < share < 1:
        radius, width = frame.size * (0.4 + 0.6 * share), max(1, round(frame.size * 0.16 * (1 - share)))
        pygame.draw.circle(frame.surface, theme.INK, centre, radius + 1, width + 2)
        pygame.draw.circle(frame.surface, colour, centre, radius, width)


def spray(frame: Frame, centre: Vector2, share: float, colour: Colour, reach: float, drops: int = 10) -> None:
    """Drops that fly out as far as `reach` pixels."""
    if frame.flashes and 0 < share < 1:
        for drop in range(drops):
            far = reach * (0.5 + scatter(drop) / 2) * (1 - (1 - share) ** 2)
            place = centre + Vector2(far, 0).rotate(360 * (drop + scatter(drop, 1)) / drops)
            radius = reach**0.6 * (0.3 + 0.3 * scatter(drop, 2)) * (1 - share)
            pygame.draw.circle(frame.surface, theme.INK, place, radius + 1)
            pygame.draw.circle(frame.surface, colour, place, radius)


def cry(frame: Frame, text: str, centre: Vector2, share: float, colour: Colour) -> None:
    """A word that floats up from a piece."""
    if (frame.flashes or frame.calm) and 0 < share < 1:
        picture = lettering.shout(text, 26 * frame.unit, colour)
        rect = picture.get_rect(center=centre - (0, frame.size * (0.8 + 0.4 * share * (not frame.calm)))).clamp(
            frame.viewport
        )
        if frame.viewport.collidepoint(centre):
            frame.stamp(picture, rect.center, frame.pop(span(share, 0, 0.25)), opacity=1 - span(share, 0.8, 1))


def fill(frame: Frame, name: str, area: AreaId, share: float) -> None:
    """Puffs of an fx drawing, which well up all over an area's floor."""
    floor = frame.board.area_rect(area)
    puffs = min(9, 2 + floor.width * floor.height // frame.size**2)
    for puff in range(puffs):
        # The golden ratio spreads them evenly, with no rows to be seen.
        place = Vector2(floor.left + floor.width * (puff + 0.5) / puffs, floor.top + floor.height * (puff * 0.618 % 1))
        start = 0.3 * scatter(puff, len(area))
        flash(frame, name, place - (0, share * frame.size * 0.3), span(share, start, start + 0.7), 1.5)


def crackle(frame: Frame, area: AreaId, share: float) -> None:
    """Lightning from wall to wall."""
    if not (frame.flashes and 0 < share < 1):
        return
    floor, pen = frame.board.area_rect(area), Pen(frame.surface)
    for bolt in range(2):
        line = [
            (floor.left + floor.width * kink / 7, floor.top + floor.height * scatter(kink, bolt)) for kink in range(8)
        ]
        pen.stroke(theme.INK, line, frame.size * 0.14)
        pen.stroke(theme.TEXT if bolt else theme.INFO, line, frame.size * 0.07)
    flash(frame, "spark", Vector2(floor.center), share)
