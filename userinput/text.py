"""Text and TOML files, as people's editors really save them."""

import contextlib
import logging
import os
import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from userinput.errors import InputError

TomlTable: TypeAlias = dict[str, Any]

MEGABYTE = 1_000_000
_MAX_NESTING = 32
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp932": "Windows-932 (Japanese)",
    "gb18030": "GB18030 (Chinese)",
}
_CONSOLE_CODES = r"\x1b\[[0-9;]*m|\x1a\Z"
"""A terminal's colours, and the mark with which DOS ends a file."""
LINE_END = re.compile(r"\r{0,2}\n|\r")
SEPARATORS = "\u2028\u2029\x85"
"""Unicode's other line ends. Inside a TOML string they are text."""
_SEPARATOR = re.compile(f"[{SEPARATORS}]")


def read_bytes(path: Path, megabytes: int = 1) -> bytes:
    limit = megabytes * MEGABYTE
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file") from None
    except (OSError, ValueError) as error:
        if os.path.isdir(path):  # noqa: PTH112 - it never raises
            raise InputError(f"{path}: this is a folder, not a file") from None
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limit:
        raise InputError(f"{path}: the file is over the limit of {megabytes} MB")
    return data


class Decoded(NamedTuple):
    text: str
    """Exactly as it was saved."""
    encoding: str

    @property
    def is_guess(self) -> bool:
        return self.encoding in _CODE_PAGES


def decoded(data: bytes, source: object) -> Decoded:
    """A code page can only be guessed, so the user is told which was assumed."""
    import chardet  # Slow to load, and a game on a built-in level never needs it.

    encoding = chardet.detect(
        re.sub(_CONSOLE_CODES.encode(), b"", data),
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        compat_names=False,
    )["encoding"]
    try:
        found = Decoded(data.decode(encoding), encoding.replace("ascii", "utf-8")) if encoding else None
    except UnicodeDecodeError:
        found = None
    if found is None or "\0" in found.text:
        raise InputError(f"{source}: this is not a text file; save it as plain text, in UTF-8")
    if found.is_guess:
        _tell_once(str(source), found.encoding)
    return found


@cache
def _tell_once(source: str, code_page: str) -> None:
    logging.getLogger(__name__).warning(
        f"{source}: this is not Unicode, so it was read as {_CODE_PAGES[code_page]}; "
        "if any letters look wrong, save it as UTF-8"
    )


def tidied(text: str) -> str:
    """With plain newlines, and without byte-order marks or a console's codes."""
    return re.sub(f"\ufeff|{_CONSOLE_CODES}", "", LINE_END.sub("\n", text))


def decode(data: bytes, source: object) -> str:
    """The text in `data`, with plain newlines and composed accents."""
    return unicodedata.normalize("NFC", _SEPARATOR.sub("\n", tidied(decoded(data, source).text)))


_TOML_PARTS = re.compile(
    r"""
      (?P<kept> \#[^\n\u2028\u2029\x85]* | \"\"\".*?\"\"\" | '''.*?'''
              | "(?:\\.|[^"\\\n])*"(?=\s*(?:[,\]}\#=.\u2028\u2029\x85]|$)) | '[^'\n]*' )
    | ["“”„] (?P<double> [^"“”\n]* ) ["“”]
    | [‘’] (?P<single> [^"\n]{0,200}? ) [‘’'] (?=\s*(?:[,\]}\#=.\u2028\u2029\x85]|$))
    | (?P<fence> ^```\w*$ )
    | (?P<dash> [‐‑–—−] )
    | (?P<separator> [\u2028\u2029\x85] )
    | (?P<space> [^\S\n] | [\u200b\u2060] )
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def _straightened(part: re.Match[str]) -> str:
    """Undoes a word processor's quotes, dashes and spaces, or a chat's code fence, except inside strings."""
    if part.lastgroup in ("double", "single"):
        return f'"{part[part.lastgroup]}"'
    return {"dash": "-", "space": " ", "fence": "", "separator": "\n"}.get(part.lastgroup or "", part[0])


def strict_toml(text: str) -> tuple[str, TomlTable]:
    """The text as a TOML parser will take it, line for line, and its table."""
    # A comment that ends at one of the `SEPARATORS` would otherwise swallow the lines after it.
    separated = _TOML_PARTS.sub(_line_end_made_plain, text) if _SEPARATOR.search(text) else text
    for reading in dict.fromkeys((separated, text)):
        with contextlib.suppress(tomllib.TOMLDecodeError):
            return reading, tomllib.loads(reading)
    straight = _TOML_PARTS.sub(_straightened, text)
    return straight, tomllib.loads(straight)


def _line_end_made_plain(part: re.Match[str]) -> str:
    return "\n" if part.lastgroup == "separator" else part[0]


def _too_deep(value: object, depth: int = 0) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return depth > _MAX_NESTING or any(_too_deep(item, depth + 1) for item in inner)


def parse_toml(text: str, source: object) -> TomlTable:
    too_deep = InputError(f"{source}: tables or lists are nested past the limit of {_MAX_NESTING}")
    # The parser's time grows with the square of a dotted key's length.
    if any(part.count(".") > 200 for part in re.split(r"#.*|[=,\n]", text)):
        raise too_deep
    try:
        table = strict_toml(text)[1]
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"{source}: not valid TOML: {str(error)[:200]}") from None
    if _too_deep(table):
        raise too_deep
    return table


def table_in(saved: str, source: object) -> TomlTable:
    """The table in a TOML file's text, as it was saved."""
    return parse_toml(unicodedata.normalize("NFC", tidied(saved)), source)


def read_toml(path: Path) -> TomlTable:
    return table_in(decoded(read_bytes(path), path).text, path)
