"""One orders file, which may be a saved email or web page, as lines.

Their quote marks, bullets, time stamps and comments are set apart.
"""

import codecs
import email
import email.parser
import email.policy
import email.utils
import hashlib
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.message import MIMEPart
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

import mailparser_reply  # type: ignore[import-untyped]

from userinput.errors import InputError, quoted
from userinput.text import MEGABYTE, decode, read_bytes

_SURE_HEADERS = ("MIME-Version", "Content-Type", "Content-Transfer-Encoding", "Message-ID", "Received")
_LANGUAGES = ["en", "cs", "da", "de", "es", "fr", "it", "ja", "ko", "nl", "sv", "zh"]
_FORWARD = re.compile(r"\W*(begin )?forwarded message\W*", re.IGNORECASE)
_BLOCKS = {"blockquote", "br", "div", "h1", "h2", "h3", "h4", "hr", "li", "p", "pre", "tr"}
_MARKUP = {"td": " - ", "s": "~", "strike": "~", "del": "~"}
MAX_LINES = 10_000
MAX_EMAIL_MEGABYTES = 25

_MARKS = re.compile(r"^(?:[\s>|*+•◦▪‣·●○■–—-]|\d{1,3}[.)](?=\s)|\[[ xX]?\])+")
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?m\b\.?)?"
_STAMP = re.compile(rf"^(?:[\[(][^\])]{{0,30}}?{_TIME}[^\])]{{0,20}}[\])]|[\d/.,\s-]{{0,14}}?{_TIME})[\s:–—-]*", re.I)
_COMMENT = re.compile(r"#(?!\d)|(?<=\s)//")
_LABEL = re.compile(r"([^:(]{1,80})\((.*?)\)[*_\s]*(:.*)")


def unwrap(data: bytes, source: str) -> str:
    """What the sender wrote: a plain file's text, or an email's body and the text files attached to it."""
    mail = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.compat32)
    if not any(header in mail for header in _SURE_HEADERS):
        text = decode(data, source)
        return _Page(text).text if re.match(r"\s*<(!doctype|html|body|div)\b", text, re.IGNORECASE) else text
    try:
        whole = email.message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.default)
        return "\n".join([f"Subject: {whole['Subject'] or ''}", "", *_texts(whole, source)])
    except (RecursionError, IndexError, AttributeError):
        raise InputError(f"{source}: this email is damaged; paste its text into a file") from None


def _posted(data: bytes) -> float:
    mail = email.parser.BytesHeaderParser().parsebytes(data.removeprefix(codecs.BOM_UTF8).lstrip())
    with suppress(ValueError, OverflowError, OSError):
        return email.utils.parsedate_to_datetime(str(mail["Date"])).timestamp()
    return 0.0


def _texts(part: MIMEPart, source: str) -> Iterator[str]:
    kind = part.get_content_type()
    if kind == "multipart/alternative" and (body := part.get_body(("plain", "html"))):
        yield from _texts(body, source)
    elif part.is_multipart():
        for inner in part.iter_parts():
            yield from _texts(inner, source)
    elif kind in ("text/plain", "text/html"):
        data = part.get_payload(decode=True)
        assert isinstance(data, bytes)
        with suppress(LookupError, ValueError):
            data = data.decode(part.get_content_charset("")).encode()
        text = decode(data, source)
        if part.get_param("format") == "flowed":
            text = re.sub(r"(?m)(?<=[^-:>\s]) \n(?=\w)", "" if part.get_param("delsp") == "yes" else " ", text)
        yield _Page(text).text if kind == "text/html" else text
    elif not re.search("^image/|signature|vcard", kind):
        raise InputError(f"{source}: {quoted(part.get_filename(kind))} cannot be read; paste the orders into a file")


class _Page(HTMLParser):
    """HTML as a mail program would send it in plain text."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._open = {"blockquote": 0, "pre": 0, "style": 0, "script": 0, "title": 0}
        self._line_is_empty = True
        self.feed(html)
        self.close()
        self.text = "".join(self._parts).removeprefix("\n")

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._pass(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._pass(tag, -1)

    def _pass(self, tag: str, step: int) -> None:
        if tag in self._open:
            self._open[tag] = max(0, self._open[tag] + step)
        if tag in _BLOCKS:
            self._line_is_empty = True
        elif tag in _MARKUP and step > 0:
            self.handle_data(_MARKUP[tag])

    def handle_data(self, data: str) -> None:
        if self._open["style"] or self._open["script"] or self._open["title"]:
            return
        for place, text in enumerate(data.split("\n") if self._open["pre"] else [re.sub(r"\s+", " ", data)]):
            self._line_is_empty |= place > 0
            if self._line_is_empty and text.strip():
                self._parts.append("\n" + "> " * min(self._open["blockquote"], 9))
                self._line_is_empty = False
            self._parts.append(text)


class Quote(NamedTuple):
    """One older mail."""

    start: int
    depth: int
    heading: str
    """The line that says whose it is, if there is one."""


def quotes(lines: Sequence[str]) -> Iterator[Quote | None]:
    """For each line, the older mail that it belongs to; None for the sender's own."""
    headings = _headings(lines)
    start, heading, below, has_begun = 0, "", False, False
    for place, line in enumerate(lines):
        depth = re.split(r"[^>\s]", line, maxsplit=1)[0].count(">")
        if place in headings and (has_begun or headings[place][0].rstrip().endswith(":")):
            # Outlook marks no line of the older mail, so all the rest is old.
            following = next((text for text in lines[headings[place][1] : place + 20] if text.strip()), "")
            below = below or not (depth or following.lstrip().startswith(">"))
            start, heading = place, headings[place][0]
        has_begun = (has_begun or bool(line.strip())) and not _FORWARD.fullmatch(line[:80])
        in_heading = bool(heading) and place < headings[start][1]
        yield Quote(start, depth, heading) if depth or below or in_heading else None


def _headings(lines: Sequence[str]) -> dict[int, tuple[str, int]]:
    """By its first line: the words that bring in an older mail, and the line after them."""
    text = "\n".join(line.strip()[:160] for line in lines)  # The library's patterns are slow on long lines.
    pattern = mailparser_reply.EmailMessage("", languages=list(_LANGUAGES)).HEADER_REGEX
    found, place, seen = {}, 0, 0
    for match in pattern.finditer(text):
        begins, words = match.start() + len(match[0]) - len(match[0].lstrip("\n")), match[0].strip("\n").split("\n")
        place, seen = place + text.count("\n", seen, begins), begins
        # It takes in a line before "On Friday, Ada wrote:" if that begins with "On" too.
        stray = len(words) == 2 and bool(pattern.fullmatch(words[1]))
        is_block = ":" in words[0][:16] and not words[0].endswith(":")
        found[place + stray] = (words[0] if is_block else " ".join(words[stray:]), place + len(words) - is_block)
    return found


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
    posted: float = 0.0
    """When an email says that it was sent, in seconds; 0 for any other file."""
    saved: float = 0.0

    @classmethod
    def read(cls, path: Path) -> "Letter":
        data = read_bytes(path, MAX_EMAIL_MEGABYTES)
        letter = cls.of(unwrap(data, str(path)), str(path))
        letter.mark = f"{hashlib.sha256(data).hexdigest()[:16]}@{path.stat().st_mtime_ns}"
        letter.posted, letter.saved = _posted(data), path.stat().st_mtime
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
