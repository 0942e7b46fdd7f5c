"""One orders file, as lines with their quote marks, bullets, time stamps and comments set apart."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from userinput.errors import InputError
from userinput.text import MEGABYTE, read_bytes
from znutar.mail.envelope import Quote, quotes, unwrap

MAX_LINES = 10_000
MAX_EMAIL_MEGABYTES = 25

_MARKS = re.compile(r"^(?:[\s>|*+•◦▪‣·●○■–—-]|\d{1,3}[.)](?=\s)|\[[ xX]?\])+")
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?m\b\.?)?"
_STAMP = re.compile(rf"^(?:[\[(][^\])]{{0,30}}?{_TIME}[^\])]{{0,20}}[\])]|[\d/.,\s-]{{0,14}}?{_TIME})[\s:–—-]*", re.I)
_COMMENT = re.compile(r"#(?!\d)|(?<=\s)//")
_LABEL = re.compile(r"([^:(]{1,80})\((.*?)\)[*_\s]*(:.*)")


class Line(NamedTuple):
    source: str
    number: int
    text: str
    comment: str = ""
    """What follows a #, and what stands in brackets between a name and its colon."""
    quote: Quote | None = None
    is_stamped: bool = False
    """Whether it began with a chat's time stamp."""
    is_signature: bool = False

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}"


@dataclass
class Letter:
    source: str
    lines: list[Line]
    mark: str | None = None
    """The same for as long as the file is untouched, wherever it is moved."""

    @classmethod
    def read(cls, path: Path) -> "Letter":
        data = read_bytes(path, MAX_EMAIL_MEGABYTES)
        letter = cls.of(unwrap(data, str(path)), str(path))
        letter.mark = f"{hashlib.sha256(data).hexdigest()[:16]}@{path.stat().st_mtime_ns}"
        return letter

    @classmethod
    def of(cls, text: str, source: str = "orders") -> "Letter":
        if len(text) > MEGABYTE or text.count("\n") > MAX_LINES:
            raise InputError(f"{source}: the text is over the limit of 1 MB or {MAX_LINES:,} lines")
        rows = "".join(c for c in text if unicodedata.category(c) != "Cf").replace("：", ":").split("\n")
        lines, is_signature = [], False
        for place, quote in enumerate(list(quotes(rows))):
            is_signature = is_signature or (rows[place].strip() == "--" and not quote)
            row, stamps = _STAMP.subn("", _MARKS.sub("", rows[place]))
            after = rows[place + 1] if place + 1 < len(rows) else ""
            if re.fullmatch(r"[^:(#]+\([^)]*", row) and re.match(r"[^(]*\)\s*:", after):
                row, rows[place + 1] = f"{row} {after.lstrip('> ')}", ""  # A mail program wrapped the template.
            written, comment = [*_COMMENT.split(row, maxsplit=1), ""][:2]
            if label := _LABEL.fullmatch(written[:1000]):
                written, comment = label[1].rstrip() + written[label.start(3) :], f"{label[2]}; {comment}"
            if row.strip() and not re.fullmatch(r"```\w*", row.strip()):
                lines.append(Line(source, place + 1, written.strip(), comment, quote, bool(stamps), is_signature))
        return cls(source, lines)
