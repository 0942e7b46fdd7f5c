"""A scrolling list. Its rows wrap, so each is as tall as its text needs."""

from collections.abc import Hashable, Sequence
from itertools import accumulate

import pygame

from znutar.planning.rows import Row
from znutar.window.toolkit import art, dice_groups, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets.controls import focus_ring, panel
from znutar.window.toolkit.widgets.text import Style, label, paragraph, text_height, text_width
from znutar.window.toolkit.widgets.ui import Control, Ui

_PICTURE, _PAD, _GAP, _BAR = 28, 4, 3, 12
_DETAIL = Style(12.5, theme.TEXT_DIM)
_NOTE = Style(14, theme.ACCENT, Face.BOLD, "right")
_MAX_CACHED_HEIGHTS = 20_000
_heights: dict[Hashable, int] = {}


def _style(row: Row) -> Style:
    if row.heading:
        return Style(16, theme.TONES[row.tone], Face.HEADING)
    return Style(14, theme.TONES[row.tone], Face.BOLD if row.action or row.detail else Face.BODY)


def numbered(rows: Sequence[Row]) -> list[Row]:
    """Give the keys 1 to 9 to the first rows that have an action."""
    digits = iter(range(pygame.K_1, pygame.K_9 + 1))
    return [row._replace(hotkey=next(digits, 0)) if row.action else row for row in rows]


def _picture(kind: str, name: str, size: int) -> pygame.Surface:
    if kind == "icon":
        return art.icon(name, size * 0.7)
    if kind == "monster":
        return art.monster(name, size)
    draw = {"crew": art.crew, "weapon": art.weapon, "effect": art.effect, "boat": art.boat}
    return draw[kind](name, size)


def _text_span(ui: Ui, row: Row, width: int) -> tuple[int, int]:
    """Where the text starts, and how wide it may be."""
    left = ui.px(_PAD + 2 + (_PICTURE + _PAD) * bool(row.picture) + 14 * ui.text_size * (row.hotkey is not None))
    return left, width - left - ui.px(_PAD + 2)


def _beside_note(ui: Ui, row: Row, width: int) -> int:
    """The note shares the first line, and the detail runs on under it."""
    return width - (text_width(ui, row.note, _NOTE) + ui.px(_PAD) if row.note else 0)


def _text_height(ui: Ui, row: Row, width: int) -> int:
    dice = dice_groups.spread(row.dice, ui.px(row.die), width).height if row.dice else 0
    first = text_height(ui, row.text, _beside_note(ui, row, width), _style(row))
    return first + text_height(ui, row.detail, width, _DETAIL) + dice


def _height(ui: Ui, row: Row, width: int) -> int:
    """Cached, because measuring a long log would cost more than all else in a frame."""
    key = (
        ui.scale,
        ui.text_size,
        width,
        row.text,
        row.detail,
        row.note,
        row.picture,
        not row.action,
        row.heading,
        row.dice,
        row.die,
        row.hotkey,
    )
    if (height := _heights.get(key)) is None:
        if len(_heights) > _MAX_CACHED_HEIGHTS:
            _heights.clear()
        height = _heights[key] = _measure(ui, row, width)
    return height


def _measure(ui: Ui, row: Row, width: int) -> int:
    text = _text_height(ui, row, _text_span(ui, row, width)[1])
    pad = ui.px(2 * _PAD if row.action or row.heading else 2)
    return max(text + pad, ui.px(_PICTURE + 2) * bool(row.picture or row.action)) + ui.px(_GAP)


def list_height(ui: Ui, rows: Sequence[Row], width: int) -> int:
    """How tall a list must be to need no scrolling."""
    return sum(_height(ui, row, width) for row in rows)


def _draw_row(ui: Ui, rect: pygame.Rect, row: Row, hovered: bool) -> None:
    if row.action or row.chosen:
        panel(ui, rect, theme.PANEL_HOVER if hovered else theme.PANEL_RAISED, theme.ACCENT if row.chosen else None)
    left, width = _text_span(ui, row, rect.width)
    if row.hotkey:
        label(ui, pygame.Rect(rect.left + ui.px(6), rect.top, ui.text_px(12), rect.height), chr(row.hotkey), _DETAIL)
    if row.picture:
        picture = _picture(*row.picture, ui.px(_PICTURE))
        centre = rect.left + left - ui.px(_PAD + _PICTURE / 2), rect.centery
        ui.surface.blit(picture, picture.get_rect(center=centre))
    text = pygame.Rect(rect.left + left, rect.centery - _text_height(ui, row, width) // 2, width, 0)
    paragraph(ui, text, row.note, _NOTE._replace(colour=theme.TONES[row.note_tone]))
    text.top += paragraph(ui, text.move_to(width=_beside_note(ui, row, width)), row.text, _style(row))
    text.top += paragraph(ui, text, row.detail, _DETAIL)
    if row.dice:
        ui.surface.fblits(dice_groups.pictures(dice_groups.spread(row.dice, ui.px(row.die), width), text.topleft))


def scroll_list(ui: Ui, rect: pygame.Rect, key: str, rows: Sequence[Row], *, follow: bool = False) -> None:
    """Row n has the key `key:n`. With `follow`, the list jumps to its end whenever it grows."""
    scrolls = list_height(ui, rows, rect.width) > rect.height + ui.px(_GAP)
    width = rect.width - ui.px(_BAR + 2) * scrolls
    tops = [0, *accumulate(_height(ui, row, width) for row in rows)]
    offset = ui.scrolls.get(key, 0)
    if follow and ui.scrolls.get(f"{key}:end") != tops[-1]:
        offset = ui.scrolls[f"{key}:end"] = tops[-1]
    for place in range(len(rows)):
        if ui.shows_focus(f"{key}:{place}"):
            offset = min(tops[place], max(offset, tops[place + 1] - rect.height))
    offset = ui.scrolls[key] = max(0, min(offset, tops[-1] - rect.height)) * scrolls
    if scrolls:
        _scroll_bar(ui, rect, key, tops[-1], focusable=not any(row.action for row in rows))
    clip = ui.surface.get_clip()
    ui.surface.set_clip(rect.clip(clip))
    for place, row in enumerate(rows):
        height = tops[place + 1] - tops[place] - ui.px(_GAP)
        box = pygame.Rect(rect.left, rect.top + tops[place] - offset, width, height)
        if row.action:
            ui.add(Control(f"{key}:{place}", box.clip(rect), row.action, hotkey=row.hotkey or None, meaning=row.text))
        if box.colliderect(rect):
            _draw_row(ui, box, row, ui.hovers(box.clip(rect)))
            focus_ring(ui, f"{key}:{place}", box)
    ui.surface.set_clip(clip)


def _scroll_bar(ui: Ui, rect: pygame.Rect, key: str, total: int, *, focusable: bool) -> None:
    line, page = ui.px(40), rect.height * 4 // 5
    steps = {pygame.K_UP: -line, pygame.K_DOWN: line, pygame.K_PAGEUP: -page, pygame.K_PAGEDOWN: page}

    def listen(event: pygame.Event) -> bool:
        step = round(-event.y * line) if event.type == pygame.MOUSEWHEEL else steps.get(getattr(event, "key", 0), 0)
        ui.scrolls[key] += step
        return bool(step)

    def jump() -> None:
        ui.scrolls[key] = (ui.mouse[1] - rect.top) * total // max(1, rect.height) - rect.height // 2

    track = pygame.Rect(rect.right - ui.px(_BAR), rect.top, ui.px(_BAR), rect.height)
    ui.add(Control(key, rect, listen=listen, focusable=focusable))
    ui.add(Control(f"{key}:bar", track, jump, focusable=False))
    thumb = track.move(0, rect.height * ui.scrolls[key] // total)
    thumb.height = max(ui.px(16), rect.height * rect.height // total)
    panel(ui, track, theme.INK, None)
    panel(ui, thumb.clamp(track), theme.TEXT if ui.shows_focus(key) else theme.BORDER, None)
