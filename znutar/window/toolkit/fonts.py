"""Type in any alphabet. What a typeface lacks comes from the bundled Noto Sans, or else from the system's fonts."""

import contextlib
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame
import pygame.freetype

import assets
from userinput.letters import is_invisible

_REGULAR, _BOLD = "fonts/NotoSans-Regular.ttf", "fonts/NotoSans-Bold.ttf"
_NO_SUCH_LETTER = "\ufffd"
_BLOCK = 128
# Plain faces of wide coverage on Linux, Windows and macOS, which are tried before the system's others.
_PREFERRED = (
    *("notosanscjksc", "microsoftyahei", "yugothic", "malgungothic", "pingfangsc", "hiraginosansgb"),
    *("applesdgothicneo", "segoeui", "dejavusans", "arialunicodems"),
)
# The shaper names a script by the first four letters of its Unicode name, but for these.
_SCRIPT_CODES = {"TAMIL": "Taml", "KANNADA": "Knda", "MALAYALAM": "Mlym", "GUJARATI": "Gujr", "GURMUKHI": "Guru"}
_SCRIPT_CODES |= {"KHMER": "Khmr", "MYANMAR": "Mymr", "TIBETAN": "Tibt", "LAO": "Laoo", "ORIYA": "Orya"}
_SHAPED_SCRIPTS = ("ARABIC", "HEBREW", "DEVANAGARI", "BENGALI", "TELUGU", "SINHALA", "THAI", *_SCRIPT_CODES)
_RIGHT_TO_LEFT = ("Arab", "Hebr")


class _Source(NamedTuple):
    """Where a letter's shape comes from. `script` is set for alphabets whose letters join or change places."""

    file: Path
    script: str = ""


class Font:
    """Measures and draws as `pygame.font.Font` does, but takes any text at all."""

    def __init__(self, asset: str, pixels: int, bold: bool) -> None:
        self._own, self._pixels, self._bold = _Source(assets.path(asset)), pixels, bold

    def size(self, text: str) -> tuple[int, int]:
        width = sum(font.size(run)[0] for font, run in self._runs(text))
        return width, _opened(self._own, self._pixels).get_height()

    def render(
        self, text: str, antialias: bool, colour: pygame.typing.ColorLike, wraplength: int = 0
    ) -> pygame.Surface:
        """One line, or with `wraplength` as many as it takes to keep within that width."""
        if not wraplength:
            return self._line(text, antialias, colour)
        lines = [self._line(line, antialias, colour) for line in wrapped(text, lambda it: self.size(it)[0], wraplength)]
        step = _opened(self._own, self._pixels).get_linesize()
        return _pasted([(line, 0, row * step) for row, line in enumerate(lines)], colour)

    def _runs(self, text: str) -> Iterator[tuple[pygame.font.Font, str]]:
        for source, run in _split(text, self._own, self._bold):
            yield _opened(source, self._pixels), run

    def _line(self, text: str, antialias: bool, colour: pygame.typing.ColorLike) -> pygame.Surface:
        own = _opened(self._own, self._pixels)
        # SDL refuses to draw text that has no width.
        runs = [(font, run) for font, run in self._runs(text) if font.size(run)[0]]
        if not runs:
            return pygame.Surface((0, own.get_height()), pygame.SRCALPHA)
        if len(runs) == 1 and runs[0][0] is own:
            return own.render(runs[0][1], antialias, colour)
        # All stand on the typeface's baseline. The line grows only for ink that would be cut off, and stays centred.
        placed, left, margin = [], 0, 0
        for font, run in runs:
            picture = font.render(run, antialias, colour)
            top = own.get_ascent() - _baseline(font, run)
            if ink := picture.get_bounding_rect().move(0, top):
                margin = max(margin, -ink.top, ink.bottom - own.get_height())
            placed.append((picture, left, top))
            left += picture.width
        return _pasted([(picture, x, y + margin) for picture, x, y in placed], colour, own.get_height() + 2 * margin)


def wrapped(text: str, measure: Callable[[str], int], width: int) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is too long for a line, such as a path, is broken."""
    lines = []
    for block in text.split("\n"):
        line = ""
        for word in block.split():
            if line and measure(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while len(line) > 1 and measure(line) > width:
                cut = next((end for end in range(2, len(line) + 1) if measure(line[:end]) > width), 2) - 1
                lines.append(line[:cut])
                line = line[cut:]
        lines.append(line)
    return tuple(lines)


def can_draw(text: str) -> bool:
    return all(_NO_SUCH_LETTER not in run for _, run in _split(text, _Source(assets.path(_BOLD)), True))


def _baseline(font: pygame.font.Font, run: str) -> int:
    """SDL lowers it when a letter, such as "ễ", is taller than the font says that any will be."""
    return max([font.get_ascent(), *(metrics[3] for metrics in font.metrics(run) if metrics)])


def _pasted(
    pictures: list[tuple[pygame.Surface, int, int]], colour: pygame.typing.ColorLike, height: int = 0
) -> pygame.Surface:
    width = max(left + picture.width for picture, left, _ in pictures)
    page = pygame.Surface((width, height or max(top + picture.height for picture, _, top in pictures)), pygame.SRCALPHA)
    page.fill((*pygame.Color(colour)[:3], 0))  # Shrinking the page later would blend black into the letters' edges.
    page.blits([(picture, (left, top)) for picture, left, top in pictures])
    return page


def _split(text: str, own: _Source, bold: bool) -> list[tuple[_Source, str]]:
    """The text in runs, each of which one font can draw."""
    if text.isascii() and text.isprintable():
        return [(own, text)]
    letters: list[tuple[_Source, str]] = []
    for gap, word in re.findall(r"(\s*)(\S*)", unicodedata.normalize("NFC", text)):
        spelt = _word(word, own, bold)
        # The words of a name that reads from right to left must stay in one run, to come out in their order.
        same_script = letters and spelt and letters[-1][0] == spelt[0][0] and spelt[0][0].script
        letters += [(spelt[0][0] if same_script else own, " ")] * len(gap) + spelt
    return [(source, "".join(it for _, it in run)) for source, run in groupby(letters, key=lambda pair: pair[0])]


@lru_cache(maxsize=4096)
def _word(word: str, own: _Source, bold: bool) -> list[tuple[_Source, str]]:
    """Each letter with its source. A word keeps to one typeface if it can, so "Łódź" is no patchwork."""
    bundled = [own, _Source(assets.path(_BOLD if bold else _REGULAR))]
    inked = [letter for letter in word if not is_invisible(letter) or unicodedata.combining(letter)]
    whole = [source for source in bundled if all(_has(source.file, letter) for letter in inked)]
    letters: list[tuple[_Source, str]] = []
    for letter in word:
        if not is_invisible(letter):
            file = next((it.file for it in whole or bundled if _has(it.file, letter)), None)
            file = file or _system_font(letter, bold)
            letters.append((_Source(file, _script(letter)), letter) if file else (bundled[1], _NO_SUCH_LETTER))
        elif letters and _shapes_a_letter(letter, letters[-1][0]):
            letters.append((letters[-1][0], letter))
    return letters


def _shapes_a_letter(mark: str, source: _Source) -> bool:
    """An accent, or in a joined script a joiner, that the font of the letter before it knows."""
    is_joiner = bool(source.script) and mark in "\u200c\u200d"
    return (is_joiner or unicodedata.category(mark)[0] == "M") and _has(source.file, mark)


def _script(letter: str) -> str:
    name = unicodedata.name(letter, "").partition(" ")[0]
    return _SCRIPT_CODES.get(name, name[:4].title()) if name in _SHAPED_SCRIPTS else ""


@lru_cache(maxsize=4096)
def _system_font(letter: str, bold: bool) -> Path | None:
    if unicodedata.category(letter) in ("Cn", "Co"):  # No two fonts agree on an unassigned or private character.
        return None
    return next((file for file in system_fonts(bold) if _has(file, letter)), None)


@cache
def system_fonts(bold: bool) -> tuple[Path, ...]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pygame warns of a system that lists no fonts.
        names = pygame.font.get_fonts()
        # The Last Resort font of macOS claims every letter, and draws a box.
        others = sorted((name for name in names if "lastresort" not in name), key=lambda it: ("sans" not in it, it))
        files = [pygame.font.match_font(name, bold) for name in [*(it for it in _PREFERRED if it in names), *others]]
    return tuple(dict.fromkeys(Path(file) for file in files if file))


def _has(file: Path, letter: str) -> bool:
    return letter in _letters_in(file, ord(letter) // _BLOCK)


@cache
def _letters_in(file: Path, block: int) -> str:
    """Those of one block of Unicode. A damaged font has none, and nor has one of pictures at a fixed size."""
    letters = [chr(code) for code in range(max(1, block * _BLOCK), (block + 1) * _BLOCK)]
    pygame.freetype.init()
    try:
        font = pygame.freetype.Font(file, 12, ucs4=True)
        metrics = font.get_metrics("".join(letters)) if font.scalable else []
    except (OSError, RuntimeError, ValueError):
        return ""
    return "".join(letter for letter, found in zip(letters, metrics, strict=False) if found)


def _opened(source: _Source, pixels: int) -> pygame.font.Font:
    if not pygame.font.get_init():
        _load.cache_clear()
        pygame.font.init()
    return _load(source, pixels)


@lru_cache(maxsize=128)
def _load(source: _Source, pixels: int) -> pygame.font.Font:
    if _load.cache_info().currsize == 0:
        # Fonts die with pygame.quit(), which also forgets its callbacks.
        pygame.register_quit(_load.cache_clear)
    font = pygame.font.Font(source.file, pixels)
    if source.script:
        with contextlib.suppress(pygame.error):  # SDL may have been built without a shaper.
            font.set_script(source.script)
            font.set_direction(pygame.DIRECTION_RTL if source.script in _RIGHT_TO_LEFT else pygame.DIRECTION_LTR)
    return font
