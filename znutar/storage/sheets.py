"""Character sheets: TOML files that people edit, and that commands write their changes back to.

An edit keeps the encoding and line ends that the file came with.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from dataclasses import asdict
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import tomlkit
from pydantic import TypeAdapter, ValidationError

from game import modules
from levels import layers
from levels.fields import problems_in
from userinput.errors import InputError
from userinput.text import LINE_END, SEPARATORS, Decoded, decoded, read_bytes, strict_toml, table_in, tidied
from znutar.storage import files

S = TypeVar("S")
_ANY_LINE_END = re.compile(f"({LINE_END.pattern}|[{SEPARATORS}])")
_MARK = "\ufeff"
_DOS_END = "\x1a"


def system_of(path: Path) -> str:
    return layers.read_sheet(path, modules.SYSTEMS)[0]


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, str) else value


def as_table(system: str, sheet: Any) -> dict[str, Any]:
    return {"format": layers.FORMAT, "system": system, **_plain(asdict(sheet))}


class SheetFile(Generic[S]):
    """A legal sheet for `system`, or `InputError` with every fault. `kind.faults()` lists the broken rules."""

    def __init__(self, path: Path, kind: type[S], system: str) -> None:
        self.path = path
        self._data = read_bytes(path)
        self._saved = decoded(self._data, path)
        self.system, table = layers.sheet_in(table_in(self._saved.text, path), path, modules.SYSTEMS)
        if self.system != system:
            raise InputError(f"{path}: system: this is a {self.system} sheet, and a {system} sheet is wanted")
        try:
            self.sheet: S = TypeAdapter(kind).validate_python(table)
        except ValidationError as error:
            raise InputError(*(f"{path}: {problem}" for problem in problems_in(error, kind))) from None
        self._check(self.sheet, "")

    def _check(self, sheet: Any, preface: str) -> None:
        if faults := sheet.faults():
            raise InputError(*(f"{self.path}: {preface}{fault}" for fault in faults))

    def check_unchanged(self) -> None:
        if read_bytes(self.path) != self._data:
            raise InputError(f"{self.path}: the sheet has changed since it was read, so this roll does not count")

    def update(self, sheet: S) -> None:
        """Write only what has changed, so that the file keeps its comments, its layout and its encoding.

        Raises `files.ChangedError` if the file has changed since it was read.
        """
        if sheet == self.sheet:
            return
        self._check(sheet, "nothing has changed, because the sheet would be illegal: ")
        before = strict_toml(tidied(self._saved.text))[0]
        # tomlkit would run a new key on from a dotted last line that has no line ending.
        document = tomlkit.parse(before.removesuffix("\n") + "\n")
        _amend(document, as_table(self.system, self.sheet), as_table(self.system, sheet))
        data = rewritten(self._data, self._saved, before, tomlkit.dumps(document))
        saved = self._saved._replace(text=data.decode(self._saved.encoding))
        if not self._reads_as(saved.text, sheet):
            raise InputError(f"{self.path}: nothing has changed: give each of its tables one [header], and try again")
        files.write(self.path, data, keep_previous=True, unchanged_from=self._data)
        self.sheet, self._data, self._saved = sheet, data, saved

    def _reads_as(self, text: str, sheet: S) -> bool:
        """tomlkit can put a key under the wrong header, and must never spoil a sheet by it."""
        try:
            _, fields = layers.sheet_in(table_in(text, self.path), self.path, [self.system])
            return TypeAdapter(type(sheet)).validate_python(fields) == sheet
        except (InputError, ValidationError):
            return False


def _inline(value: Any) -> Any:
    """A table with a header, added among dotted keys, would swallow every key below it."""
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items()})
    return table


def _amend(document: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    spelling = {layers.fold(unicodedata.normalize("NFC", key)): key for key in document}
    for key in [*new, *(gone for gone in old if gone not in new)]:
        written = spelling.get(layers.fold(key), key)
        if key not in new:
            document.pop(written, None)
        elif isinstance(new[key], dict) and isinstance(document.get(written), MutableMapping):
            _amend(document[written], old.get(key, {}), new[key])
        elif new[key] != old.get(key):
            document[written] = _inline(new[key])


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
