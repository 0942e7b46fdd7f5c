"""Text and TOML files, as people's editors really save them."""

import codecs
import re
import stat
import tomllib
import unicodedata
from pathlib import Path
from typing import Any, TypeAlias

from levels.problems import InputError

Table: TypeAlias = dict[str, Any]

MEGABYTE = 1_000_000
_MAX_NESTING = 32
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, megabytes: int = 1) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise InputError(f"{path}: this is a folder, not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is over the limit of {megabytes} MB")
    return data


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # UTF-16 without a mark gives itself away by a zero in every other byte.
    for encoding, half in (("utf-16-le", data[1::2]), ("utf-16-be", data[::2])):
        if half.count(0) > len(half) / 2:
            return (encoding,)
    return ("utf-8", "cp1252")


def decode(data: bytes, source: object) -> str:
    """The text in `data`, with plain newlines and composed accents."""
    for encoding in _encodings(data):
        try:
            text = data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = re.sub(r"\r+\n?|[\u2028\u2029\x85]", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
            return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text))
    raise InputError(f"{source}: this is not a text file; save it as plain text, in UTF-8")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


_TOML_PARTS = re.compile(
    r"""
      (?P<kept> \#[^\n]* | \"\"\".*?\"\"\" | '''.*?''' | "(?:\\.|[^"\\\n])*"(?=\s*(?:[,\]}\#=.]|$)) | '[^'\n]*' )
    | ["“”„] (?P<double> [^"“”\n]* ) ["“”]
    | [‘’] (?P<single> [^"\n]{0,200}? ) [‘’'] (?=\s*(?:[,\]}\#=.]|$))
    | (?P<fence> ^```\w*$ )
    | (?P<dash> [‐‑–—−] )
    | (?P<space> [^\S\n] | [\u200b\u2060] )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def _straightened(part: re.Match[str]) -> str:
    if part.lastgroup in ("double", "single"):
        return f'"{part[part.lastgroup]}"'
    return {"dash": "-", "space": " ", "fence": ""}.get(part.lastgroup or "", part[0])


def straighten(text: str) -> str:
    """TOML with a word processor's quotes, dashes and spaces, or a chat's code fence, undone, except inside strings."""
    return _TOML_PARTS.sub(_straightened, text)


def _too_deep(value: object, depth: int = 0) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > _MAX_NESTING or any(_too_deep(item, depth + 1) for item in inner)


def parse_toml(text: str, source: object) -> Table:
    too_deep = InputError(f"{source}: tables or lists are nested past the limit of {_MAX_NESTING}")
    # The parser's time grows with the square of a dotted key's length.
    if any(part.count(".") > 200 for part in re.split(r"#.*|[=,\n]", text)):
        raise too_deep
    try:
        try:
            table = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            table = tomllib.loads(straighten(text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"{source}: not valid TOML: {str(error)[:200]}") from None
    if _too_deep(table):
        raise too_deep
    return table


def read_toml(path: Path) -> Table:
    return parse_toml(read_text(path), path)
