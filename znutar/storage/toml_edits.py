"""Puts an edit back into a TOML file, in the encoding and line ends that the file came with."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from userinput.text import LINE_END, SEPARATORS, Decoded

_ANY_LINE_END = re.compile(f"({LINE_END.pattern}|[{SEPARATORS}])")
_MARK = "\ufeff"
_DOS_END = "\x1a"


class _Line(NamedTuple):
    body: str
    end: str


def _lines(text: str) -> list[_Line]:
    """The last has no end, and is left out if it is empty."""
    parts = _ANY_LINE_END.split(text)
    return [_Line(*line) for line in zip(parts[::2], [*parts[1::2], ""], strict=True) if any(line)]


def _markless_codec(data: bytes, encoding: str) -> str:
    """The codec that writes a piece from the middle of the file: in the file's byte order, and with no mark."""
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-le" if data.startswith(_MARK.encode(f"{encoding}-le")) else f"{encoding}-be"
    return encoding.removesuffix("-sig")


def _bytes_of(pieces: Iterable[str], data: bytes, codec: str) -> Iterator[bytes]:
    """Each piece's own bytes. Encoding it again might give others, since a code page can spell a letter in two ways."""
    start = 0
    for piece in pieces:
        end = start + len(piece.encode(codec))
        yield data[start:end]
        start = end


def _escaped(letter: str) -> bytes:
    """Right whichever code page the file is really in. New letters come only inside TOML's double quotes."""
    code = ord(letter)
    return (letter if letter.isascii() else f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}").encode()


def rewritten(data: bytes, saved: Decoded, before: str, after: str) -> bytes:
    """`data`, with the lines that differ between `before` and `after` replaced. All others keep their bytes.

    `before` is the saved text, tidied line for line.
    """
    codec = _markless_codec(data, saved.encoding)
    text = data.decode(codec)
    head, tail = _MARK * text.startswith(_MARK), _DOS_END * text.endswith(_DOS_END)
    old = _lines(text.removeprefix(head).removesuffix(tail))
    opening, *old_bytes, closing = _bytes_of([head, *(body + end for body, end in old), tail], data, codec)
    usual_end = next((line.end for line in old if line.end and line.end not in SEPARATORS), old[0].end or "\n")
    unended = not old[-1].end
    if unended:
        old_bytes[-1] += usual_end.encode(codec)

    new = _lines(after)
    edits = SequenceMatcher(None, [line.body for line in _lines(before)], [line.body for line in new]).get_opcodes()
    spellings = {
        letter: spelling
        for kind, start, stop, _, _ in edits
        if kind != "equal"
        for place in range(start, stop)
        for letter, spelling in zip(old[place].body, _bytes_of(old[place].body, old_bytes[place], codec), strict=True)
    }

    def encoded(line: str) -> bytes:
        return b"".join(spellings.get(it) or _escaped(it) for it in line) if saved.is_guess else line.encode(codec)

    written: list[bytes] = []
    for kind, start, stop, new_start, new_stop in edits:
        if kind == "equal":
            written += old_bytes[start:stop]
            continue
        for place, (body, end) in enumerate(new[new_start:new_stop], start):
            own_end = old[place].end if place < stop and old[place].end not in SEPARATORS else usual_end
            written.append(encoded(body + (own_end if end == "\n" else end)))
    return opening + b"".join(written).removesuffix(usual_end.encode(codec) if unended else b"") + closing
