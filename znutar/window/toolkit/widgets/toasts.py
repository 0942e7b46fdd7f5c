"""Words that come and go: tooltips and toasts."""

import pygame

from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets.controls import panel
from znutar.window.toolkit.widgets.text import Style, paragraph, text_height, text_width
from znutar.window.toolkit.widgets.ui import Ui

_READING_SPEED = 22  # letters a second


def _box(ui: Ui, text: str, style: Style, widest: int) -> pygame.Rect:
    width = min(text_width(ui, text, style), widest)
    return pygame.Rect(0, 0, width + 2 * ui.px(10), text_height(ui, text, width, style) + 2 * ui.px(6))


def _note(ui: Ui, box: pygame.Rect, text: str, style: Style, fill: Colour) -> None:
    panel(ui, box, fill, theme.INK)
    paragraph(ui, box.inflate(-2 * ui.px(10), -2 * ui.px(6)), text, style)


def tooltip(ui: Ui) -> None:
    """The tip of the control under the mouse, or of the focused one when the keyboard is in use."""
    control = ui.focused if ui.by_keyboard else next(iter(ui.under_mouse()), None)
    if control and control.tip and (ui.by_keyboard or not ui.just_clicked):
        style = Style(13, theme.INK)
        box = _box(ui, control.tip, style, ui.text_px(260)).move_to(midbottom=control.rect.move(0, -ui.px(6)).midtop)
        if ui.vital and box.colliderect(ui.vital):
            box.bottom = ui.vital.top - ui.px(2)
        if box.top < 0:
            box.top = control.rect.bottom + ui.px(6)
        _note(ui, box.clamp(ui.rect), control.tip, style, theme.CREAM)


class Toasts:
    """One message at a time: the newest is the one that answers what the player just did."""

    def __init__(self) -> None:
        self.text = ""
        self._fill = theme.CREAM
        self._seconds = 0.0
        self._is_refusal = False

    def show(self, text: str, fill: Colour = theme.CREAM, *, is_refusal: bool = False) -> None:
        self.text, self._fill, self._is_refusal = text[:1].upper() + text[1:], fill, is_refusal
        self._seconds = 2 + len(text) / _READING_SPEED

    def drop_refusal(self) -> None:
        if self._is_refusal:
            self.text = ""

    def update(self, seconds: float) -> None:
        self._seconds -= seconds
        if self._seconds <= 0:
            self.text = ""

    def draw(self, ui: Ui) -> None:
        if self.text:
            style, stage = Style(15, theme.text_on(self._fill), Face.BOLD, "centre"), ui.stage or ui.rect
            box = _box(ui, self.text, style, stage.width * 4 // 5).move_to(midbottom=stage.midbottom)
            _note(ui, box.move(0, -ui.px(8)), self.text, style, self._fill)
