"""Text that wraps or shrinks, and is never cut off."""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from znutar.window.toolkit import theme
from znutar.window.toolkit.fonts import wrapped
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets.ui import Ui

_LEADING = 1.25
_SMALLEST = 6
_FINE_BELOW, _FINENESS = 24, 3


class Style(NamedTuple):
    """`size` is in pixels at 1280x720, with the normal size of text."""

    size: float = 15
    colour: Colour = theme.TEXT
    face: Face = Face.BODY
    align: Literal["left", "centre", "right"] = "left"


BODY = Style()


def _fineness(size: int) -> int:
    """Small type is drawn large and shrunk. Hinted to whole pixels, its words run together and "Turn" reads "Tum"."""
    return _FINENESS if size < _FINE_BELOW else 1


def _measure(line: str, face: Face, size: int) -> int:
    times = _fineness(size)
    return theme.font(face, size * times).size(line)[0] // times


@lru_cache(maxsize=4096)
def wrap(text: str, face: Face, size: int, width: int) -> tuple[str, ...]:
    return wrapped(text, lambda line: _measure(line, face, size), width)


@lru_cache(maxsize=1024)
def _rendered(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    times = _fineness(size)
    large = theme.font(face, size * times).render(text, True, colour)
    return pygame.transform.smoothscale(large, (large.width // times, large.height // times))


def text_width(ui: Ui, text: str, style: Style = BODY) -> int:
    return _width(text, style.face, ui.text_px(style.size))


@lru_cache(maxsize=4096)
def _width(text: str, face: Face, size: int) -> int:
    return max(_measure(line, face, size) for line in text.split("\n"))


def shortened(ui: Ui, name: str, width: int, style: Style = BODY) -> str:
    """For a name that must keep to one line, and is given in full elsewhere."""
    tries = (name, *(name[:end].rstrip() + "…" for end in range(len(name) - 1, 0, -1)))
    return next((it for it in tries if text_width(ui, it, style) <= width), "…")


def text_height(ui: Ui, text: str, width: int, style: Style = BODY) -> int:
    size = ui.text_px(style.size)
    return len(wrap(text, style.face, size, width)) * round(size * _LEADING) if text else 0


def paragraph(ui: Ui, rect: pygame.Rect, text: str, style: Style = BODY) -> int:
    """Wrap to the width of `rect`, down from its top and as far as it takes. Returns the height."""
    size = ui.text_px(style.size)
    return _write(ui, rect, rect.top, wrap(text, style.face, size, rect.width), size, style) if text else 0


def label(ui: Ui, rect: pygame.Rect, text: str, style: Style = BODY) -> None:
    """Centre in the height of `rect`, wrapping, and shrinking until all of it fits."""
    size = ui.text_px(style.size)
    while size > _SMALLEST and not _fits(text, style.face, size, rect.size, whole_words=size > ui.px(style.size)):
        size -= 1
    lines = wrap(text, style.face, size, rect.width)
    _write(ui, rect, rect.centery - len(lines) * round(size * _LEADING) // 2, lines, size, style)


def _fits(text: str, face: Face, size: int, space: tuple[int, int], *, whole_words: bool) -> bool:
    if whole_words and any(_width(word, face, size) > space[0] for word in text.split()):
        return False
    return len(wrap(text, face, size, space[0])) * size * _LEADING <= space[1] + 2


def write_line(ui: Ui, rect: pygame.Rect, text: str, style: Style = BODY) -> None:
    """Centre in the height of `rect`, on one line however long. The caller clips it."""
    size = ui.text_px(style.size)
    _write(ui, rect, rect.centery - round(size * _LEADING) // 2, (text,), size, style)


def _write(ui: Ui, rect: pygame.Rect, top: int, lines: tuple[str, ...], size: int, style: Style) -> int:
    step = round(size * _LEADING)
    for number, line in enumerate(lines):
        picture = _rendered(line, style.face, size, style.colour)
        spare = rect.width - picture.width
        left = rect.left + {"left": 0, "centre": spare // 2, "right": spare}[style.align]
        ui.surface.blit(picture, (left, top + number * step + (step - picture.height) // 2))
    return len(lines) * step
