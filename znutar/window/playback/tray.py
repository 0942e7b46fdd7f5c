"""The dice tray: a row for each roll, with its piece, its dice, the number needed and the verdict."""

from collections.abc import Sequence
from dataclasses import replace

import pygame
from pygame import Vector2

from znutar.window import art, theme
from znutar.window.board.sprites import plate, sprite
from znutar.window.playback.frame import Frame
from znutar.window.playback.lettering import words
from znutar.window.playback.motion import scatter, span, spring, swell
from znutar.window.playback.rolls import Roll
from znutar.window.theme import Face

LANDED = 0.4
"""The share of the beat at which the dice lie still."""

# In pixels of the smallest window.
_ROW, _MARGIN, _NAME, _DIE, _TOTAL, _VERDICT = 46, 8, 160, 32, 58, 96
_DICE_IN_A_LINE, _MOST_DICE = 10, 40


def draw(frame: Frame, rolls: Sequence[Roll]) -> None:
    unit = frame.unit
    dice_width = max(_layout(roll)[0] * _layout(roll)[1] for roll in rolls)
    size = Vector2(_NAME + dice_width + _TOTAL + _VERDICT + 2 * _MARGIN, _ROW * len(rolls) + _MARGIN) * unit
    tray = _beside(frame, frame.board.area_rect(rolls[0].area), pygame.Rect((0, 0), size))
    radius = round(12 * unit)
    pygame.draw.rect(frame.surface, theme.INK, tray.inflate(4 * unit, 4 * unit), border_radius=radius + 2)
    pygame.draw.rect(frame.surface, theme.PANEL, tray, border_radius=radius)
    pygame.draw.rect(frame.surface, theme.ACCENT, tray, max(1, round(2 * unit)), radius)
    for row, roll in enumerate(rolls):
        left = Vector2(tray.topleft) + Vector2(_MARGIN, _MARGIN / 2 + _ROW * (row + 0.5)) * unit
        _name(frame, roll, left)
        _dice(frame, roll, left + Vector2(_NAME * unit, 0), row)
        _outcome(frame, roll, left + Vector2((_NAME + dice_width) * unit, 0))


def draw_small(frame: Frame, faces: Sequence[int], text: str, top: Vector2, pop: float) -> None:
    """Dice that have no number to beat, and what they came to, on a card that hangs from `top`."""
    die, pad = 28 * frame.unit, 5 * frame.unit
    label = words(text, Face.HEADING, 17 * frame.unit, theme.TEXT)
    size = round(die * len(faces) + label.width + 3 * pad), round(die + 2 * pad)
    card = plate(size, theme.PANEL, round(8 * frame.unit), frame.unit).copy()
    for place, face in enumerate(faces):
        card.blit(_die(face, die), (pad + place * die, pad))
    card.blit(label, label.get_rect(midright=(card.width - pad, card.height / 2)))
    if frame.viewport.collidepoint(top):
        frame.stamp(card, card.get_rect(midtop=top).clamp(frame.viewport).center, pop)


def _beside(frame: Frame, fight: pygame.Rect, tray: pygame.Rect) -> pygame.Rect:
    """Near the fight, hiding as little of it as can be, and clear of the caption."""
    inside = frame.viewport.inflate(-16 * frame.unit, -110 * frame.unit)
    fight = fight.inflate(6 * frame.board.camera.scale, 8 * frame.board.camera.scale)
    sides = (
        tray.move_to(midbottom=fight.midtop),
        tray.move_to(midtop=fight.midbottom),
        tray.move_to(midleft=fight.midright),
        tray.move_to(midright=fight.midleft),
    )
    return min((side.clamp(inside) for side in sides), key=lambda side: side.clip(fight).w * side.clip(fight).h)


def _name(frame: Frame, roll: Roll, left: Vector2) -> None:
    unit = frame.unit
    if stack := frame.old.get(roll.piece):
        token = replace(stack.tokens[stack.keys.index(roll.piece)], number=None)
        frame.stamp(sprite([token], round(40 * unit)), left + Vector2(20, 0) * unit)
    name = words(roll.name, Face.BOLD, 16 * unit, theme.TEXT, (_NAME - 52) * unit)
    need = words(roll.need, Face.BOLD, 15 * unit, theme.ACCENT, (_NAME - 52) * unit)
    frame.surface.blit(name, name.get_rect(midleft=left + Vector2(46, -9) * unit))
    frame.surface.blit(need, need.get_rect(midleft=left + Vector2(46, 9) * unit))


def _layout(roll: Roll) -> tuple[int, float, int]:
    """The dice in a line, the room for each, and the lines. The total counts even dice that do not fit."""
    dice = min(len(roll.faces), _MOST_DICE)
    if dice <= _DICE_IN_A_LINE:
        return dice, _DIE, 1
    across = (dice + 1) // 2
    return across, min(_ROW / 2.2, _DIE * _DICE_IN_A_LINE / across), 2


def _dice(frame: Frame, roll: Roll, left: Vector2, row: int) -> None:
    across, pitch, lines = _layout(roll)
    pitch *= frame.unit
    for place, face in enumerate(roll.faces[:_MOST_DICE]):
        luck = scatter(place, row)
        tumbling = 1 - span(frame.share, 0, LANDED * (0.7 + 0.3 * luck))
        rest = left + Vector2(place % across + 0.5, place // across - (lines - 1) / 2) * pitch
        bounce = Vector2(0.5 * tumbling**2, -0.5 * abs(swell(2.5 * tumbling)) * tumbling) * pitch
        showing = 1 + int(6 * scatter(place, row, int(tumbling * 7))) if tumbling else face
        frame.stamp(_die(showing, pitch * 0.94), rest + bounce, tilt=(300 + 240 * luck) * tumbling**2)


def _die(face: int, size: float) -> pygame.Surface:
    # A rule module's dice may have more sides than we have drawings.
    return art.die(face, size) if 1 <= face <= 6 else words(str(face), Face.HEADING, size * 0.8, theme.TEXT)


def _outcome(frame: Frame, roll: Roll, left: Vector2) -> None:
    unit, pop = frame.unit, spring(span(frame.share, LANDED, LANDED + 0.15))
    total = words(f"= {sum(roll.faces)}", Face.HEADING, 22 * unit, theme.TEXT, (_TOTAL - 6) * unit)
    frame.stamp(total, left + Vector2(_TOTAL / 2 * unit, 0), pop)
    fill = {True: theme.GOOD, False: theme.DANGER, None: theme.TEXT_DIM}[roll.good]
    centre = left + Vector2((_TOTAL + _VERDICT / 2) * unit, 0)
    frame.stamp(plate((round(_VERDICT * unit), round(30 * unit)), fill, round(8 * unit), unit), centre, pop)
    frame.stamp(words(roll.verdict, Face.HEADING, 18 * unit, theme.INK, (_VERDICT - 10) * unit), centre, pop)
