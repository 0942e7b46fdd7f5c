"""The dice tray: a row for each roll, with its piece, its dice, the number needed and the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pygame
from pygame import Vector2

from game.engine import events as e
from game.model.effects import KILL
from game.pieces import AreaId
from game.view import DiceGroup, View
from znutar.planning.tokens import TokenKey, crew_key, monster_key
from znutar.text import wording
from znutar.text.presenter import DiceResult, Presenter
from znutar.text.wording import capital
from znutar.window.board.sprites import sprite
from znutar.window.playback.frame import Frame
from znutar.window.playback.motion import scatter, span, spring, swell
from znutar.window.toolkit import dice_groups, theme
from znutar.window.toolkit.art import plate
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

LANDED = 0.4
"""The share of the beat at which the dice lie still."""


class TrayRow(NamedTuple):
    piece: TokenKey
    """Whom the dice are thrown for, or against."""
    area: AreaId
    name: str
    faces: e.Faces
    need: str
    verdict: str
    good: bool | None
    """Whether the verdict is good news for the crew. None if nothing comes of it."""
    groups: tuple[DiceGroup, ...] = ()
    """A rule module's dice, which stand in for `faces` and are not added up."""


def _against_monster(event: e.MonsterRolledFor, view: View) -> list[TrayRow]:
    monster, need = event.monster, f"{event.need}+ to {event.aim}"
    verdict, good = (
        (wording.EFFECTS[event.aim].done.title(), True) if sum(event.faces) >= event.need else ("Unharmed", None)
    )
    return [TrayRow(monster_key(monster.number), monster.area, monster.name, event.faces, need, verdict, good)]


def _against_crew(event: e.Mauled | e.CrewRolledFor, view: View) -> list[TrayRow]:
    aim, fate = (KILL, "Eaten") if isinstance(event, e.Mauled) else (event.aim, wording.EFFECTS[event.aim].done.title())
    verdict, good = (fate, False) if sum(event.faces) >= event.need else ("Safe", True)
    need = f"{event.need}+ to {aim}"
    return [TrayRow(crew_key(event.crew), event.area, view.name(event.crew), event.faces, need, verdict, good)]


def _roll_off(event: e.GrabTied, view: View) -> list[TrayRow]:
    best = max(event.faces.values())
    top = "Tied" if list(event.faces.values()).count(best) > 1 else "First"
    return [
        TrayRow(crew_key(crew), view.crew[crew].area, view.name(crew), (face,), "highest grabs", *outcome)
        for crew, face in event.faces.items()
        for outcome in [(top, True) if face == best else ("Slower", None)]
    ]


ROLLS: dict[type[e.Event], Callable[[Any, View], list[TrayRow]]] = {
    e.MonsterRolledFor: _against_monster,
    e.Mauled: _against_crew,
    e.CrewRolledFor: _against_crew,
    e.GrabTied: _roll_off,
}
"""An event that is entered here is shown in the dice tray. It must give at least one roll."""


def _module_roll(result: DiceResult, view: View) -> TrayRow | None:
    piece = result.piece
    if isinstance(piece, str) and piece in view.crew:
        who = crew_key(piece), view.crew[piece].area, view.name(piece)
    elif isinstance(piece, int) and piece in view.monsters:
        who = monster_key(piece), view.monsters[piece].area, view.monsters[piece].name
    else:
        return None  # With no piece to show them by, the dice are left to the log.
    return TrayRow(*who, (), result.need, result.verdict, result.good, result.dice)


def module_rolls(presenter: Presenter, event: e.Event, view: View) -> list[TrayRow]:
    """The rolls that a rule module's presenter makes of an event."""
    return [roll for result in presenter.dice_results(event, view) if (roll := _module_roll(result, view))]


def rolls_of(presenter: Presenter, event: e.Event, view: View) -> list[TrayRow]:
    return module_rolls(presenter, event, view) or (ROLLS[type(event)](event, view) if type(event) in ROLLS else [])


class _Widths(NamedTuple):
    name: int
    total: int
    verdict: int


# In pixels of the smallest window. A rule module has more to say, and no total.
_SUMMED, _POOLED = _Widths(160, 58, 96), _Widths(230, 10, 170)
_ROW, _MARGIN, _DIE, _DICE_WIDTH = 46, 8, 32, 440
_MOST_DICE = 40


def draw(frame: Frame, rolls: Sequence[TrayRow]) -> None:
    unit = frame.unit
    spreads = [_spread(roll, unit) for roll in rolls]
    dice_width = max(laid.width for laid in spreads) / unit
    widths = _SUMMED if any(roll.faces for roll in rolls) else _POOLED
    size = Vector2(dice_width + sum(widths) + 2 * _MARGIN, _ROW * len(rolls) + _MARGIN) * unit
    tray = _beside(frame, frame.board.area_rect(rolls[0].area), pygame.Rect((0, 0), size))
    radius = round(12 * unit)
    pygame.draw.rect(frame.surface, theme.INK, tray.inflate(4 * unit, 4 * unit), border_radius=radius + 2)
    pygame.draw.rect(frame.surface, theme.PANEL, tray, border_radius=radius)
    pygame.draw.rect(frame.surface, theme.ACCENT, tray, max(1, round(2 * unit)), radius)
    for row, roll in enumerate(rolls):
        left = Vector2(tray.topleft) + Vector2(_MARGIN, _MARGIN / 2 + _ROW * (row + 0.5)) * unit
        _name(frame, roll, left, widths.name)
        _dice(frame, spreads[row], left + Vector2(widths.name * unit, 0), row)
        _outcome(frame, roll, left + Vector2((widths.name + dice_width) * unit, 0), widths)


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


def _name(frame: Frame, roll: TrayRow, left: Vector2, width: int) -> None:
    unit = frame.unit
    if stack := frame.old.get(roll.piece):
        token = replace(stack.tokens[stack.keys.index(roll.piece)], number=None, gauge=None)
        frame.stamp(sprite([token], round(40 * unit)), left + Vector2(20, 0) * unit)
    name = words(roll.name, Face.BOLD, 16 * unit, theme.TEXT, (width - 52) * unit)
    need = words(roll.need, Face.BOLD, 15 * unit, theme.ACCENT, (width - 52) * unit)
    frame.surface.blit(name, name.get_rect(midleft=left + Vector2(46, -9) * unit))
    # A module's need may quote the dice themselves, as in an opposed roll.
    if roll.faces or frame.share >= LANDED:
        frame.surface.blit(need, need.get_rect(midleft=left + Vector2(46, 9) * unit))


def _spread(roll: TrayRow, unit: float) -> dice_groups.Spread:
    """The largest dice that fit in a row. The total counts even dice that are not shown."""
    dice = roll.groups or (DiceGroup(roll.faces[:_MOST_DICE]),)
    for pitch in (_DIE, 26, _ROW / 2.2, _ROW / 3.2):
        laid = dice_groups.spread(dice, max(1, round(pitch * unit)), round(_DICE_WIDTH * unit))
        if laid.height <= _ROW * unit:
            break
    return laid


def _dice(frame: Frame, laid: dice_groups.Spread, left: Vector2, row: int) -> None:
    corner = left - Vector2(0, laid.height / 2)
    frame.surface.fblits((picture, rect.move(corner)) for picture, rect in laid.labels)
    for place, (face, special, rect) in enumerate(laid.dice):
        luck = scatter(place, row)
        tumbling = 1 - span(frame.share, 0, LANDED * (0.7 + 0.3 * luck))
        bounce = Vector2(0.5 * tumbling**2, -0.5 * abs(swell(2.5 * tumbling)) * tumbling) * rect.width
        showing = 1 + int(6 * scatter(place, row, int(tumbling * 7))) if tumbling else face
        picture = dice_groups.die(showing, max(1, round(rect.width * 0.94)), special)
        frame.stamp(picture, corner + rect.center + bounce, tilt=(300 + 240 * luck) * tumbling**2)


def _outcome(frame: Frame, roll: TrayRow, left: Vector2, widths: _Widths) -> None:
    unit, pop = frame.unit, spring(span(frame.share, LANDED, LANDED + 0.15))
    if roll.faces:
        total = words(f"= {sum(roll.faces)}", Face.HEADING, 22 * unit, theme.TEXT, (widths.total - 6) * unit)
        frame.stamp(total, left + Vector2(widths.total / 2 * unit, 0), pop)
    fill = {True: theme.GOOD, False: theme.DANGER, None: theme.TEXT_DIM}[roll.good]
    centre = left + Vector2((widths.total + widths.verdict / 2) * unit, 0)
    frame.stamp(plate((round(widths.verdict * unit), round(30 * unit)), fill, round(8 * unit), unit), centre, pop)
    verdict = words(capital(roll.verdict), Face.HEADING, 18 * unit, theme.INK, (widths.verdict - 10) * unit)
    frame.stamp(verdict, centre, pop)
