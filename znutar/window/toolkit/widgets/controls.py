"""Buttons and their kin, and two ways to share out a rect."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

import pygame

from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets.text import Style, label, text_width
from znutar.window.toolkit.widgets.ui import Action, Control, Ui

T = TypeVar("T")
_KEY_NAMES = {pygame.K_EQUALS: "+"}


def cut_top(rect: pygame.Rect, height: int, gap: int = 0) -> pygame.Rect:
    """Take a strip off the top of `rect`, which shrinks."""
    strip = pygame.Rect(rect.topleft, (rect.width, height))
    rect.update(rect.left, rect.top + height + gap, rect.width, max(0, rect.height - height - gap))
    return strip


def columns(rect: pygame.Rect, count: int, gap: int = 0) -> list[pygame.Rect]:
    step = (rect.width + gap) / max(1, count)
    return [pygame.Rect(rect.left + round(n * step), rect.top, round(step - gap), rect.height) for n in range(count)]


def panel(ui: Ui, rect: pygame.Rect, fill: Colour = theme.PANEL, border: Colour | None = theme.BORDER) -> None:
    pygame.draw.rect(ui.surface, fill, rect, border_radius=ui.px(7))
    if border:
        pygame.draw.rect(ui.surface, border, rect, max(1, ui.px(1.4)), border_radius=ui.px(7))


def focus_ring(ui: Ui, key: str, rect: pygame.Rect) -> None:
    if ui.shows_focus(key):
        pygame.draw.rect(ui.surface, theme.INK, rect, ui.px(5), border_radius=ui.px(7))
        pygame.draw.rect(ui.surface, theme.TEXT, rect, ui.px(3), border_radius=ui.px(7))


def button(
    ui: Ui,
    rect: pygame.Rect,
    text: str,
    action: Action,
    *,
    key: str = "",
    icon: str = "",
    fill: Colour | None = None,
    tip: str = "",
    hotkey: int | None = None,
    refusal: str = "",
    size: float = 15,
    meaning: Hashable = None,
) -> None:
    """Its key is its text or icon, unless given. With a `refusal` it is dimmed, and says that when pressed."""
    key = key or text or icon
    if hotkey and tip:
        tip += f"  [{_KEY_NAMES.get(hotkey) or pygame.key.name(hotkey).title()}]"
    ui.add(Control(key, rect, action, tip, hotkey, refusal, meaning=meaning))
    if refusal:
        ground, ink = theme.PANEL, theme.TEXT_DIM
    elif fill:
        ink = theme.text_on(fill)
        ground = theme.mix(fill, theme.TEXT if ink == theme.INK else theme.INK, 0.3 * ui.hovers(rect))
    else:
        ground, ink = theme.PANEL_HOVER if ui.hovers(rect) else theme.PANEL_RAISED, theme.TEXT
    panel(ui, rect, ground, theme.PANEL_RAISED if refusal else None if fill else theme.BORDER)
    style, inside = Style(size, ink, Face.BOLD, "centre"), rect.inflate(-ui.px(8), -ui.px(2))
    if icon:
        side, gap = ui.px(size + 2), ui.px(5) * bool(text)
        width = min(inside.width - side - gap, text_width(ui, text, style))
        left = rect.centerx - (side + gap + width) // 2
        ui.surface.blit(art.icon(icon, side, ink), (left, rect.centery - side // 2))
        inside.update(left + side + gap, inside.top, width, inside.height)
    if text:
        label(ui, inside, text, style)
    focus_ring(ui, key, rect)


def toggle(ui: Ui, rect: pygame.Rect, text: str, on: bool, change: Callable[[bool], object], tip: str = "") -> None:
    ui.add(Control(text, rect, lambda: change(not on), tip))
    panel(ui, rect, theme.PANEL_HOVER if ui.hovers(rect) else theme.PANEL_RAISED, None)
    box = pygame.Rect(0, 0, ui.px(22), ui.px(22)).move_to(midright=(rect.right - ui.px(8), rect.centery))
    panel(ui, box, theme.ACCENT if on else theme.PANEL)
    if on:
        ui.surface.blit(art.icon("tick", box.width - ui.px(4), theme.INK), box.move(ui.px(2), ui.px(2)))
    label(ui, pygame.Rect(rect.left + ui.px(10), rect.top, rect.width - ui.px(46), rect.height), text)
    focus_ring(ui, text, rect)


def choice(
    ui: Ui,
    rect: pygame.Rect,
    text: str,
    options: Mapping[T, str],
    value: T,
    change: Callable[[T], object],
    key: str = "",
) -> None:
    """One of `options`, stepped through with two arrows. With no text, the value takes the whole width."""
    key, values = key or text, list(options)
    place = values.index(value) if value in options else 0

    def step(by: int) -> None:
        change(values[(place + by) % len(values)])

    def listen(event: pygame.Event) -> bool:
        sideways = event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT)
        if sideways:
            step(-1 if event.key == pygame.K_LEFT else 1)
        return sideways

    ui.add(Control(key, rect, lambda: step(1), listen=listen))
    panel(ui, rect, theme.PANEL_HOVER if ui.hovers(rect) else theme.PANEL_RAISED, None)
    name, shown = columns(rect, 2) if text else (rect, rect)
    label(ui, name.inflate(-ui.px(20), 0), text)
    square = pygame.Rect(shown.topleft, (rect.height, rect.height))
    for icon, arrow in (("chevron_left", square), ("chevron_right", square.move_to(right=shown.right))):
        picture = art.icon(icon, ui.px(16))
        ui.surface.blit(picture, picture.get_rect(center=arrow.center))
    ui.add(Control(f"{key}:back", square, lambda: step(-1), focusable=False))
    style = Style(15, theme.ACCENT, Face.BOLD, "centre")
    label(ui, shown.inflate(-2 * rect.height, 0), options.get(value, str(value)), style)
    focus_ring(ui, key, rect)
