"""Character sheets: TOML files that people edit, and that commands write their changes back to."""

import unicodedata
from collections.abc import Mapping, MutableMapping
from dataclasses import asdict
from pathlib import Path
from typing import Any, Generic, TypeVar

import tomlkit
from pydantic import TypeAdapter, ValidationError

from game import modules
from levels import layers
from levels.fields import problems_in
from userinput.errors import InputError
from userinput.text import decoded, read_bytes, strict_toml, table_in, tidied
from znutar.storage import files
from znutar.storage.toml_edits import rewritten

S = TypeVar("S")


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
