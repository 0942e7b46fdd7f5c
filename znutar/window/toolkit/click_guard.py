"""Keeps a click from landing on something that has only just appeared under it."""

import math
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import pygame

from znutar.window.toolkit.widgets.ui import Control

_TOO_SOON = 0.45
"""Seconds: as long as a slow double click."""
_ANSWER = 0.15
"""A change within this many seconds of a press is taken to be what the press asked for."""
_SAME_SPOT = 10


class _Layout(NamedTuple):
    ground: Hashable
    controls: list[tuple[pygame.Rect, Hashable]]

    def at(self, point: tuple[int, int]) -> Hashable:
        found = (meaning for rect, meaning in reversed(self.controls) if rect.collidepoint(point))
        return next(found, self.ground)


class _Change(NamedTuple):
    when: float
    before: _Layout
    after: _Layout
    asked_at: tuple[int, int] | None
    """Where the mouse was at the press that caused it, if one did."""


class ClickGuard:
    """A player who asks for a change and then moves the mouse is aiming at what is new, so that click is let by."""

    def __init__(self) -> None:
        self._now = 0.0
        self._layout: _Layout | None = None
        self._changes: list[_Change] = []
        self._pressed = -math.inf, (0, 0)

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._changes = [change for change in self._changes if self._now - change.when < _TOO_SOON]

    def notice_press(self, mouse: tuple[int, int]) -> None:
        self._pressed = self._now, mouse

    def notice_layout(self, scene: Hashable, ground: Hashable, controls: Iterable[Control]) -> None:
        """`ground` is what a click means where there is no control."""
        layout = _Layout((scene, ground), [(it.rect.copy(), (scene, it.key, it.meaning)) for it in controls])
        if self._layout and layout != self._layout:
            when, mouse = self._pressed
            self._changes.append(
                _Change(self._now, self._layout, layout, mouse if self._now - when < _ANSWER else None)
            )
        self._layout = layout

    def allows(self, point: tuple[int, int], scale: float) -> bool:
        return not any(
            change.before.at(point) != change.after.at(point)
            for change in self._changes
            if change.asked_at is None or math.dist(change.asked_at, point) <= _SAME_SPOT * scale
        )
