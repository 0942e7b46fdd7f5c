"""The fight that is being watched, brought up large: a card for each piece, and beside them the dice tray."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from textwrap import shorten
from typing import NamedTuple

import pygame

from game.engine.events import Event
from znutar.window.board import cards
from znutar.window.playback import tray
from znutar.window.playback.beat import Beat
from znutar.window.playback.fight_cards import Fight
from znutar.window.playback.frame import Frame
from znutar.window.toolkit import theme
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

# In pixels of the smallest window.
_PAD, _TITLE, _FEWEST_ROWS, _NARROWEST_TRAY = 6, 26, 3, 460
_WIDEST_TRAY, _LETTER = 640, 6.6
_FADE_IN, _FADE_OUT = 0.15, 0.35


class Moment(NamedTuple):
    fight: Fight
    share: float

    @property
    def beat(self) -> Beat[Event]:
        return self.fight.beat


class FightPanel:
    """It keeps to one edge of the map for as long as it can, so that the eye knows where to look."""

    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.rect = pygame.Rect()
        self.at_top = False
        self._opacity = 0.0
        self._placed_for: object = None

    def show(self, moment: Moment | None, seconds: float) -> None:
        """With no `moment`, the last one fades away."""
        self._opacity = pygame.math.clamp(self._opacity + seconds / (_FADE_IN if moment else -_FADE_OUT), 0, 1)
        self.moment = moment or (self.moment._replace(share=1.0) if self.moment and self._opacity else None)

    def draw(self, frame: Frame, caption: str) -> None:
        if not self.moment or frame.viewport.height < _TITLE * 4:
            return
        (fight, share), unit, pad = self.moment, frame.unit, round(_PAD * frame.unit)
        hand, throw = fight.cards(share), fight.last_throw
        progress = throw.throws(share if throw is fight.beat else 1) if throw else []
        tray_width = round(unit * (tray.WIDE if fight.beat.presenter.has_own_dice else _NARROWEST_TRAY))
        room = max(1, frame.viewport.width - tray_width - 5 * pad), round(frame.viewport.height * 0.36)
        across, size = cards.grid(max(1, len(hand)), unit * 1.15, room)
        tray_width = min(round(_WIDEST_TRAY * unit), frame.viewport.width - across * size[0] - 5 * pad)
        rows = max(_FEWEST_ROWS, len(progress))
        title = round(_TITLE * unit)
        height = max(ceil(len(hand) / across) * size[1], round(rows * tray.ROW * unit)) + title + 2 * pad
        self._place(frame, fight, (across * size[0] + tray_width + 3 * pad, height), pad)

        surface, rect = frame.surface, self.rect.clip(frame.surface.get_rect())
        under = surface.subsurface(rect).copy() if self._opacity < 1 else None
        pygame.draw.rect(surface, theme.PANEL, self.rect, border_radius=2 * pad)
        pygame.draw.rect(surface, theme.BORDER, self.rect, max(1, round(2 * unit)), 2 * pad)
        inside = self.rect.inflate(-2 * pad, -2 * pad)
        self._draw_title(frame, fight, caption, inside.move_to(height=title - pad // 2).inflate(-2 * pad, 0))
        body = pygame.Rect(inside.left, inside.top + title, inside.width, inside.height - title)
        _draw_cards(surface, fight, hand, body.topleft, across, size)
        well = body.move_to(width=tray_width).move_to(right=body.right)
        well.inflate_ip(-pad / 2, -pad / 2)
        pygame.draw.rect(surface, theme.SPACE, well, border_radius=pad)
        if throw:
            tray.draw(replace(frame, share=share), well, throw.rolls, progress, fight.cast)
        else:
            tray.draw_blows(frame, well, fight.blows, fight.cast)
        if under:
            under.set_alpha(round(255 * (1 - self._opacity)))
            surface.blit(under, rect)

    def _place(self, frame: Frame, fight: Fight, size: tuple[int, int], pad: int) -> None:
        inside, camera = frame.viewport.inflate(-2 * pad, -2 * pad), frame.board.camera.destination
        box = pygame.Rect((0, 0), size)
        spots = {True: box.move_to(topright=inside.topright), False: box.move_to(bottomright=inside.bottomright)}
        if (placed_for := (fight.areas, camera.shot)) != self._placed_for:
            floors = [camera.rect(frame.board.deck.rooms[area].space) for area in fight.areas]
            hidden = {top: sum(spot.clip(it).w * spot.clip(it).h for it in floors) for top, spot in spots.items()}
            if hidden[self.at_top] > 2 * hidden[not self.at_top] + sum(it.w * it.h for it in floors) / 5:
                self.at_top = not self.at_top
            self._placed_for = placed_for
        self.rect = spots[self.at_top]

    def _draw_title(self, frame: Frame, fight: Fight, caption: str, line: pygame.Rect) -> None:
        areas, unit = fight.areas, frame.unit
        where = frame.board.ship.name(areas[0]) + (f" and {len(areas) - 1} more" if areas[1:] else "")
        name = words(where, Face.HEADING, 18 * unit, theme.ACCENT, line.width / 3)
        left = frame.surface.blit(name, name.get_rect(midleft=line.midleft)).right + 14 * unit
        # The rest is in the log: squeezed any further, it could not be read.
        caption = shorten(caption, max(20, int((line.right - left) / (_LETTER * unit))), placeholder=" ...")
        told = words(caption, Face.BOLD, 15 * unit, theme.TEXT, max(1, line.right - left))
        frame.surface.blit(told, told.get_rect(midleft=(left, line.centery)))


def _draw_cards(
    surface: pygame.Surface,
    fight: Fight,
    hand: Sequence[cards.Card],
    corner: tuple[int, int],
    across: int,
    size: tuple[int, int],
) -> None:
    """Those who strike or are struck stand out from those who only stand by."""
    for place, card in enumerate(hand):
        active = any(token.key in fight.fighters for token in card.tokens)
        picture = cards.picture(
            card, size, theme.PANEL_HOVER if active else theme.PANEL, theme.BORDER if active else theme.PANEL_RAISED
        )
        surface.blit(picture, (corner[0] + place % across * size[0], corner[1] + place // across * size[1]))
