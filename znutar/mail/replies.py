"""A reply that holds our own letter, quoted or pasted, parted into the player's words and ours."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from znutar.mail import headers
from znutar.mail.headings import END, EXAMPLE, ORDERS, TITLE, heading_of
from znutar.mail.letter import Letter, Line, Quote
from znutar.mail.names import Names, UnreadableError, words_of
from znutar.mail.prose import Prose

_LONGEST = 2000
"""How many lines below a heading its letter's date is looked for."""


class Reply(NamedTuple):
    lines: list[Line]
    """The player's own, and the template."""
    strays: list[Line]
    """What may be orders, typed among the news or into the example."""


class Replies:
    """`ours` gives the text of this round's letters. It is called only if a reply holds one.

    `dating` says whether a template is this round's.
    """

    def __init__(
        self,
        names: Names,
        prose: Prose,
        ours: Callable[[], Sequence[str]],
        dating: Callable[[Sequence[Line]], bool | None],
    ) -> None:
        self._names, self._prose, self._ours, self._dating = names, prose, ours, dating

    @cached_property
    def _gists(self) -> list[str]:
        return [_gist(line) for text in self._ours() for line in Letter.of(text).lines]

    @cached_property
    def _known(self) -> set[str]:
        return set(self._gists)

    @cached_property
    def _running(self) -> str:
        """For lines that a mail program has wrapped afresh."""
        return "".join(self._gists)

    def part(self, lines: Sequence[Line]) -> Reply:
        if not any(heading_of(line.text) for line in lines):
            return Reply(list(lines), [])
        reply = Reply([], [])
        news: dict[Quote | None, bool] = {}  # The mails whose news has begun, and whether each is this round's.
        is_current = False
        for place, line in enumerate(lines):
            if title := heading_of(line.text):
                if line.quote not in news and title not in (TITLE, END):  # He may have cut the top off in mid-section.
                    while reply.lines and reply.lines[-1].quote == line.quote and self._is_ours(reply.lines[-1]):
                        reply.lines.pop()
                news[line.quote] = is_current = self._is_current(lines[place : place + _LONGEST], line)
                if title in (ORDERS, END):
                    del news[line.quote]
                    reply.lines.append(line._replace(text="", comment=""))  # No order runs on across it.
            elif line.quote not in news or headers.header(line):
                reply.lines.append(self._under_its_name(reply.lines[-1], line) if reply.lines and is_current else line)
            elif news[line.quote] and _gist(line) not in self._known:
                if self._is_named(line):
                    reply.lines.append(line)
                elif not self._is_rewrapped(line):
                    (reply.strays if self._may_matter(line) else reply.lines).append(line)
        return reply

    def _is_ours(self, line: Line) -> bool:
        return bool(line.text) and not headers.header(line) and not self._is_named(line) and _gist(line) in self._known

    def _is_current(self, rest: Sequence[Line], title: Line) -> bool:
        own = [line for line in rest if line.quote == title.quote]
        letter = list(takewhile(lambda line: heading_of(line.text) != END, own))
        is_current = self._dating(letter)
        # A whole letter with no date wanted no orders. One that was cut short may be this round's.
        return len(letter) == len(own) if is_current is None else is_current

    def _is_rewrapped(self, line: Line) -> bool:
        """Whether it is a scrap of ours. A whole order is not, though the player may have copied it from there."""
        if _gist(line) not in self._running:
            return False
        with suppress(UnreadableError):
            return line.text.startswith(EXAMPLE) or not self._prose.statements(line)
        return True

    def _is_named(self, line: Line) -> bool:
        name, colon, _ = line.text[:80].partition(":")
        return bool(colon) and self._names.is_piece(words_of(name))

    def _may_matter(self, line: Line) -> bool:
        try:
            return bool(self._prose.statements(line))
        except UnreadableError:
            return True

    def _under_its_name(self, before: Line, line: Line) -> Line:
        """On a phone, typing at the end of a quoted line often starts a line of the player's own."""
        if line.quote or not (before.quote and before.text.endswith(":") and self._is_named(before)):
            return line
        tokens = self._prose.tokens(line.text[:500])
        is_order = self._prose.is_a_command(tokens) or (bool(tokens) and self._names.is_area(tokens))
        has_a_name = ":" in tokens or any(self._names.is_piece([word]) for word in tokens[:1])
        return line._replace(text=f"{before.text} {line.text}") if is_order and not has_a_name else line


def _gist(line: Line) -> str:
    """Without spacing, and without chances, which take long to work out again."""
    return re.sub(r"[<>]?\d+%|[\W_]", "", line.text + line.comment).casefold()
