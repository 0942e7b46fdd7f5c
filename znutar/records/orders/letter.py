"""One orders file: its headers and its lines, with the email around them taken off."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from levels.problems import MAX_SHOWN, InputError, quoted
from levels.text import read_text
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words, words_of

MAX_LINE = 500

_MARKS = re.compile(r"^(?:[\s>|*+•◦▪‣·●○■–—-]|\d{1,3}[.)](?=\s)|\[[ xX]?\])+")
_MAIL_HEADER = re.compile(r"(from|to|cc|bcc|date|sent|subject|reply-to)\s*:", re.IGNORECASE)
_GREETING = re.compile(r"((hi|hello|hey|dear|greetings|good \w+)\b[^:]{0,60}|[^:]{0,60}\borders\b[^:]{0,40}):?", re.I)
_SIGN_OFF = re.compile(
    r"[-_=*~–—\s]{3,}$|(many |kind |best |warm |all the )?(thanks?|cheers|regards|best|wishes|yours|sincerely|bye)\b"
    r"|good luck\b|sent from\b|get outlook\b|(--|[–—])\s*[^:]*$",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(r"--|[–—]")
_OLD_MAIL = re.compile(r".*\bwrote:|-+\s*original message\s*-+", re.IGNORECASE)


class Line(NamedTuple):
    source: str
    number: int
    text: str

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}"

    @property
    def subject(self) -> Words | None:
        """The words before the colon."""
        head, colon, _ = self.text.partition(":")
        return words_of(head) if colon else None

    @property
    def clauses(self) -> list[Words]:
        return verbs.clauses(self.text.split(":", 1)[-1])


@dataclass
class Letter:
    source: str
    lines: list[Line] = field(default_factory=list)
    headers: list[Line] = field(default_factory=list)
    courtesies: list[Line] = field(default_factory=list)
    """Greetings, sign-offs and what follows them."""
    signature: list[Line] = field(default_factory=list)
    faults: list[tuple[Line, str]] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> "Letter":
        return cls.of(read_text(path), str(path))

    @classmethod
    def of(cls, text: str, source: str = "orders") -> "Letter":
        letter = cls(source)
        signed_off = below_signature = own_words = False
        for number, raw in enumerate(text.split("\n"), start=1):
            written = "".join(c for c in raw.partition("#")[0][: MAX_LINE + 1] if unicodedata.category(c) != "Cf")
            written = written.replace("：", ":").strip()
            is_quoted, unquoted = written.startswith(">"), written.lstrip("> \t")
            line = Line(source, number, _MARKS.sub("", written))
            if _SIGNATURE.fullmatch(unquoted) or (own_words and _OLD_MAIL.fullmatch(unquoted)):
                below_signature = True
            elif not verbs.looks_like_an_order(line.text) or (below_signature and (is_quoted or not line.clauses)):
                signed_off = signed_off or bool(_SIGN_OFF.match(unquoted) and not line.subject)
                if line.text and not line.text.startswith("```"):
                    remarks = letter.courtesies if signed_off or _is_preamble(unquoted) else letter.lines
                    (letter.signature if below_signature else remarks).append(line)
            elif len(written) > MAX_LINE:
                letter.faults.append((line, f"the line is past the limit of {MAX_LINE} characters"))
            elif below_signature:
                letter.faults.append((line, "this order is below the signature: move it up, or delete it"))
            else:
                own_words = own_words or not is_quoted
                (letter.headers if line.subject in (["player"], ["turn"]) else letter.lines).append(line)
        return letter


def _is_preamble(text: str) -> bool:
    return bool(_MAIL_HEADER.match(text) or _GREETING.fullmatch(text) or _OLD_MAIL.fullmatch(text))


def _addresses_a_piece(line: Line, names: Names) -> bool:
    """Whether a seeming courtesy may be a mistyped order."""
    if line.subject is not None:
        return bool(line.clauses) and names.is_piece(line.subject)
    words = words_of(line.text)
    return any(names.is_piece(words[:end]) and verbs.verb_of(words[end:]) for end in range(1, 4))


class Reading:
    """How each line of some letters was understood, and what was wrong with the rest."""

    def __init__(self, letters: Sequence[Letter]) -> None:
        self.letters = letters
        self.understood: dict[Line, str] = {line: "(ignored)" for letter in letters for line in letter.signature}
        self.faults = [fault for letter in letters for fault in letter.faults]

    def lines(self, names: Names) -> Iterator[tuple[Letter, Line]]:
        """Stops early on a file that is nothing but faults, so that refusing it is quick."""
        for letter in self.letters:
            courtesies = set(letter.courtesies)
            for line in sorted([*letter.lines, *courtesies]):
                if len(self.faults) > MAX_SHOWN:
                    return
                if line in courtesies and not _addresses_a_piece(line, names):
                    self.understood[line] = "(ignored)"
                else:
                    yield letter, line

    @contextmanager
    def blaming(self, line: Line) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self.faults.append((line, str(error)))

    def _order(self, line: Line) -> tuple[int, int]:
        return [letter.source for letter in self.letters].index(line.source), line.number

    def said_back(self) -> list[tuple[Line, str]]:
        return sorted(self.understood.items(), key=lambda item: self._order(item[0]))

    def raise_faults(self) -> None:
        if self.faults:
            ordered = sorted(self.faults, key=lambda fault: self._order(fault[0]))
            raise InputError(*(f"{line.place}: {reason}  [{quoted(line.text)[1:-1]}]" for line, reason in ordered))
