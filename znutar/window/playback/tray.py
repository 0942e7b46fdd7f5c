"""The dice tray: a row for each roll, with its piece, its dice, the number needed and the verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pygame
from pygame import Vector2

from game.model.words import percent
from game.view import DiceGroup
from znutar.planning.tokens import Token, TokenKey
from znutar.text.wording import capital
from znutar.window.board.sprites import sprite
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import scatter, span, swell
from znutar.window.playback.rolls import Blow, TrayRow
from znutar.window.toolkit import art, dice_groups, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

# In pixels of the smallest window. A rule module has more to say, and no total.
ROW, WIDE = 42, 590
_NAME, _TOTAL, _VERDICT = 172, 52, 88
_MODULE_NAME, _MODULE_VERDICT = 224, 112
_MARGIN, _DIE, _BLOW = 6, 40, 30
_TALLEST = 84
_MOST_DICE = 40


def draw(
    frame: Frame, well: pygame.Rect, rolls: Sequence[TrayRow], progress: Sequence[float], cast: Mapping[TokenKey, Token]
) -> None:
    """`progress` has a figure for each roll that has been thrown. Its dice lie still from 1 on."""
    unit = frame.unit
    # A module's rolls come one at a time, and the rows must not tell how many are to come.
    height = min(well.height / len(progress), (_TALLEST if rolls[0].faces else ROW) * unit)
    for row, (roll, flown) in enumerate(zip(rolls, progress, strict=False)):
        name, total, verdict = (_NAME, _TOTAL, _VERDICT) if roll.faces else (_MODULE_NAME, _MARGIN, _MODULE_VERDICT)
        left = Vector2(well.left + _MARGIN * unit, well.top + height * (row + 0.5))
        end = Vector2(well.right - (_MARGIN + verdict) * unit, left.y)
        _name(frame, roll, cast.get(roll.piece), left, name, down=flown >= 1)
        laid = _spread(roll, unit, round(end.x - left.x - (name + total) * unit), height)
        _dice(frame, laid, left + Vector2(name * unit, 0), row, min(1.0, flown))
        centre = end + Vector2(verdict / 2 * unit, 0)
        if flown >= 1:
            pop = frame.pop(span(flown, 0.95, 1.3))
            if roll.faces:
                added = words(f"= {sum(roll.faces)}", Face.HEADING, 21 * unit, theme.TEXT, (total - 6) * unit)
                frame.stamp(added, end - Vector2(total / 2 * unit, 0), pop)
            _verdict(frame, roll, centre, verdict, pop)


def draw_blows(frame: Frame, well: pygame.Rect, blows: Sequence[Blow], cast: Mapping[TokenKey, Token]) -> None:
    """Until there are dice: who attacks what, and with what."""
    unit, pitch = frame.unit, _BLOW * frame.unit
    if len(blows) > (fit := max(1, int(well.height // pitch))):
        blows = [*blows[: fit - 1], Blow(None, None, f"and {len(blows) - fit + 1} more")]
    for row, blow in enumerate(blows):
        left = Vector2(well.left + _MARGIN * unit, well.top + 2 * unit + pitch * (row + 0.5))
        _portrait(frame, cast.get(blow.by), left + Vector2(pitch / 2, 0), pitch * 0.9)
        if blow.weapon:
            frame.stamp(art.weapon(blow.weapon, pitch * 0.9), left + Vector2(pitch * 1.5, 0))
        text = words(blow.text, Face.BOLD, 15 * unit, theme.TEXT, max(1, well.width - 2.7 * pitch))
        frame.surface.blit(text, text.get_rect(midleft=left + Vector2(2.2 * pitch, 0)))


def draw_small(frame: Frame, faces: Sequence[int], text: str, top: Vector2, pop: float) -> None:
    """Dice that have no number to beat, and what they came to, on a card that hangs from `top`."""
    die, pad = 28 * frame.unit, 5 * frame.unit
    label = words(text, Face.HEADING, 17 * frame.unit, theme.TEXT)
    size = round(die * len(faces) + label.width + 3 * pad), round(die + 2 * pad)
    card = plate(size, theme.PANEL, round(8 * frame.unit), frame.unit).copy()
    for place, face in enumerate(faces):
        card.blit(dice_groups.die(face, round(die)), (pad + place * die, pad))
    card.blit(label, label.get_rect(midright=(card.width - pad, card.height / 2)))
    if frame.viewport.collidepoint(top):
        frame.stamp(card, card.get_rect(midtop=top).clamp(frame.viewport).center, pop)


def _portrait(frame: Frame, token: Token | None, centre: Vector2, size: float) -> None:
    if token:
        frame.stamp(sprite([replace(token, number=None, gauge=None, held=None)], round(size)), centre)


def _name(frame: Frame, roll: TrayRow, token: Token | None, left: Vector2, width: int, *, down: bool) -> None:
    unit = frame.unit
    _portrait(frame, token, left + Vector2(18, 0) * unit, 36 * unit)
    name = words(roll.name, Face.BOLD, 15 * unit, theme.TEXT, (width - 46) * unit)
    written = frame.surface.blit(name, name.get_rect(midleft=left + Vector2(42, -9) * unit))
    if roll.odds and (room := left.x + (width - 10) * unit - written.right) > 20 * unit:
        text = percent(roll.odds.chance) if roll.faces else str(roll.odds)
        odds = words(text, Face.BOLD, 13 * unit, theme.WARNING if roll.odds.feared else theme.INFO, room)
        frame.surface.blit(odds, odds.get_rect(midleft=(written.right + 6 * unit, written.centery)))
    # A module's need may quote the dice themselves, as in an opposed roll.
    if roll.faces or down:
        need = words(roll.need, Face.BOLD, 14 * unit, theme.ACCENT, (width - 46) * unit)
        frame.surface.blit(need, need.get_rect(midleft=left + Vector2(42, 8) * unit))


def _spread(roll: TrayRow, unit: float, width: int, height: float) -> dice_groups.Spread:
    """Large dice in one line, or else the largest that fit. The total counts even dice that are not shown."""
    dice = roll.groups or (DiceGroup(roll.faces[:_MOST_DICE]),)
    for pitch, lines in ((_DIE, 1), (32, 1), (26, 3), (ROW / 2.1, 4), (ROW / 3.1, 6), (ROW / 4.1, 8)):
        laid = dice_groups.spread(dice, max(1, round(pitch * unit)), max(1, width))
        if laid.height <= min(height, lines * round(pitch * unit)):
            break
    return laid


def _dice(frame: Frame, laid: dice_groups.Spread, left: Vector2, row: int, flown: float) -> None:
    corner = left - Vector2(0, laid.height / 2)
    frame.surface.fblits((picture, rect.move(corner)) for picture, rect in laid.labels)
    for place, (face, special, rect) in enumerate(laid.dice):
        luck, size = scatter(place, row), max(1, round(rect.width * 0.94))
        if frame.calm and flown < 1:
            frame.stamp(plate((size, size), theme.TEXT_DIM, size // 4, size / 20), corner + rect.center)
            continue
        tumbling = 1 - span(flown, 0, 0.7 + 0.3 * luck)
        bounce = Vector2(0.5 * tumbling**2, -0.5 * abs(swell(2.5 * tumbling)) * tumbling) * rect.width
        showing = 1 + int(6 * scatter(place, row, int(tumbling * 7))) if tumbling else face
        frame.stamp(
            dice_groups.die(showing, size, special),
            corner + rect.center + bounce,
            tilt=(300 + 240 * luck) * tumbling**2,
        )


def _verdict(frame: Frame, roll: TrayRow, centre: Vector2, width: int, pop: float) -> None:
    unit, fill = frame.unit, {True: theme.GOOD, False: theme.DANGER, None: theme.TEXT_DIM}[roll.good]
    frame.stamp(plate((round(width * unit), round(30 * unit)), fill, round(8 * unit), unit), centre, pop)
    frame.stamp(words(capital(roll.verdict), Face.HEADING, 18 * unit, theme.INK, (width - 10) * unit), centre, pop)
