"""Sorting the lines of a turn's letters into headers, orders, small talk and older mail."""

import difflib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from game.pieces import CrewId, Number, Player, Side
from game.rules.rulebook import rulebook_of
from game.view import View
from userinput.errors import MAX_SHOWN, InputError, quoted
from znutar.mail import headers
from znutar.mail.letter import Letter, Line
from znutar.mail.names import Names, UnreadableError, squashed, words_of
from znutar.mail.prose import CONCEDE, HAND_OVER, MAX_LINE, Prose, Statement
from znutar.mail.replies import Replies
from znutar.mail.verbs import PADDING, Vocabulary
from znutar.storage.seats import Seats
from znutar.text.presenter import Presenter
from znutar.text.wording import POLICIES, counted

IGNORED = "(ignored)"

_MAIL_HEADER = re.compile(r"(?i)(from|to|cc|bcc|date|sent|reply-to)\W*:(?!.*: )|subject\W*:\W*(re|fwd?)\b")
_DANGLING = re.compile(r"(?i)([,&]|\b(and|then|at|to|the|with|on|in))$")
_WRAP_WIDTH = 70
_AMONG_THE_NEWS = "this stands among the letter's own words: write it under YOUR ORDERS, or start it with #"
_ENDS_A_SENTENCE = "this may only be the end of the sentence above it: leave an empty line between them"


@dataclass
class Sent:
    """What one letter says."""

    letter: Letter
    statements: list[Statement] = field(default_factory=list)
    sender: Player | None = None
    is_dated: bool = False
    requests: list[Statement] = field(default_factory=list)
    addressee: Player | None = None
    """The player whose template for this round it quotes, if it quotes just one."""
    is_signed: bool = False
    """Whether it has a `player:` line, of its own or in that template."""


class FaultyLettersError(InputError):
    def __init__(self, reading: "Reading") -> None:
        super().__init__(*reading.problems())
        self.reading = reading


class Reading:
    """How each line of some letters was understood, and what was wrong with the rest."""

    def __init__(
        self,
        presenter: Presenter,
        vocabulary: Vocabulary,
        letters: Sequence[Letter],
        view: View,
        seats: Seats,
        side: Side,
        ours: Callable[[], Sequence[str]],
    ) -> None:
        """`ours` gives the letters that went out for this round, which a reply may quote."""
        self.presenter, self.vocabulary = presenter, vocabulary
        self.names, self.seats, self.side = Names(view), seats, side
        self.faults: list[tuple[Line, str]] = []
        self._prose = Prose(self.names, vocabulary)
        self._replies = Replies(self.names, self._prose, ours, self._is_current)
        self.corrected: list[str] = []
        self._understood: dict[Line, str] = {}
        self._old_orders: set[Line] = set()
        self._sources = [letter.source for letter in letters]
        self.sent = [self._read(letter) for letter in letters]

    @property
    def statements(self) -> list[Statement]:
        return [said for sent in self.sent for said in sent.statements]

    def _read(self, letter: Letter) -> Sent:
        reply, earlier = self._replies.part(letter.lines), len(self.faults)
        self.faults += [(line, _AMONG_THE_NEWS) for line in reply.strays]
        letter = replace(letter, lines=reply.lines)
        sent, remarks = Sent(letter), []
        for line in self._unwrapped([line for line in letter.lines if not line.quote]):
            if len(self.faults) - earlier > MAX_SHOWN:  # So that refusing a file that is nothing but faults is quick.
                break
            with self.blaming(line):
                if not self._take(sent, line) and (line.text or line.comment):
                    remarks.append(line)
        self._read_quoted(sent)
        orders = {said.line.number for said in sent.statements if not self.is_blank(said)}
        for line in remarks:
            self.note(line, IGNORED)
            with self.blaming(line):
                if orders and not line.is_signature:
                    self._prose.check_beside_orders(line, line.number - 1 in orders, line.number + 1 in orders)
        sent.requests = [said for said in sent.statements if said.subject in (CONCEDE, HAND_OVER)]
        sent.statements = [said for said in sent.statements if said not in sent.requests]
        unfinished = {line.number + 1 for line in remarks if len(line.text.split()) > 3 and line.text[-1].isalpha()}
        self.faults += [(said.line, _ENDS_A_SENTENCE) for said in sent.requests if said.line.number in unfinished]
        return sent

    def is_topic(self, said: Statement) -> bool:
        """Whether it is an answer, standing or not, and so about no piece."""
        return "".join(said.subject) in (*rulebook_of(self.names.view.level).topics, *self.vocabulary.questions)

    def piece_of(self, line: Line) -> CrewId | Number | None:
        """The piece that a line seems to be for, though it cannot be read, or its name is mistyped."""
        view, head = self.names.view, words_of(line.text[:80].partition(":")[0])
        pieces: dict[str, CrewId | Number] = {squashed(view.name(crew)): crew for crew in view.crew}
        for words in (head[:3], head[:2], head[:1]):
            with suppress(UnreadableError):
                if self.names.is_piece(words):
                    return self.names.crew(words) if self.side is Side.CREW else self.names.monster(words).number
        close = difflib.get_close_matches("".join(head), pieces, n=1, cutoff=0.75)
        return pieces[close[0]] if close else None

    def authors(self, sent: Sent) -> set[Player]:
        """The player whom it names, or else those whose crew it orders, or else the one whose letter it answers."""
        if sent.sender or self.side is Side.MONSTERS:
            return {sent.sender} if sent.sender else set()
        owners, pieces = self.names.view.owners, list[object]()
        for said in sent.statements:
            with suppress(UnreadableError):
                pieces += [] if self.is_blank(said) or self.is_topic(said) else [self.names.crew(said.subject)]
        pieces += [self.piece_of(line) for line, _ in self.faults if line.source == sent.letter.source]
        found = {owners[crew] for crew in owners if crew in pieces}
        return {sent.addressee} if sent.addressee and (not found or sent.addressee in found) else found

    def only_player(self, sent: Sent, players: set[Player]) -> Player:
        """Whose a line is that names no piece, given the `players` whose crew its letter orders."""
        humans = {player for player, seat in self.seats.numbered().items() if seat.is_human}
        if len(fits := players & humans or {sent.addressee or 0} & humans or humans) != 1:
            raise UnreadableError("it is not clear whose line this is: begin the file with `player: NAME`")
        return min(fits)

    def _take(self, sent: Sent, line: Line) -> bool:
        """Add a line's header or orders to `sent`. Returns whether it had any."""
        view, seats = self.names.view, self.seats
        match headers.header(line):
            case ("player", value):
                named = headers.sender(value, seats, self.side)
                if sent.sender not in (None, named):
                    raise UnreadableError("a file holds one player's orders, and this one already names another")
                sent.sender, sent.is_signed = named or None, True
                self.note(line, f"from {(seats.player(named) if named else seats.monsters).name}")
            case (key, value):
                sent.is_dated = True
                headers.check_time(key, value, view)
                self.note(line, f"for turn {view.turn}" if key == "turn" else f"for the round {headers.round_of(view)}")
            case _:
                is_signed = any(words_of(line.text[:80]) == words_of(seat.name) for seat in seats.players)
                if _MAIL_HEADER.match(line.text) or (is_signed and ":" not in line.text):
                    return False
                if line.text.casefold().startswith("subject:"):
                    if self._statements(line):
                        raise UnreadableError("an order stands in the subject: write it in the letter")
                    return False
                sent.statements += (found := self._prose.statements(line))
                return bool(found)
        return True

    def _statements(self, line: Line) -> list[Statement]:
        with suppress(UnreadableError):
            return self._prose.statements(line)
        return []

    def _unwrapped(self, lines: Sequence[Line]) -> Iterator[Line]:
        """An order may run on over several lines."""
        last, whole = None, None
        for line in lines:
            if last and whole and self._runs_on(whole, last, line):
                joint = ", " if self._prose.is_a_command(self._prose.tokens(line.text)) else " "
                joint = " " if _DANGLING.search(whole.text) or whole.text.endswith(":") else joint
                whole = whole._replace(text=whole.text + joint + line.text, comment=f"{whole.comment}; {line.comment}")
            else:
                yield from [whole] if whole else []
                whole = line
            last = line
        yield from [whole] if whole else []

    def _runs_on(self, whole: Line, last: Line, line: Line) -> bool:
        if line.is_stamped or not 0 < len(line.text) + len(whole.text) <= MAX_LINE or headers.header(line):
            return False
        tokens, is_next = self._prose.tokens(line.text), line.number == last.number + 1
        is_open = bool(_DANGLING.search(last.text)) or last.text.endswith(":")
        was_full = len(last.text) + len(line.text.partition(" ")[0]) >= _WRAP_WIDTH and last.text[-1:].isalnum()
        goes_on = self._prose.is_a_command(tokens) or any(map(self.names.is_gear_or_room, tokens[:2]))
        goes_on |= (
            bool(tokens) and (tokens[0].isdigit() or self.names.is_known(tokens[0])) and (is_open or len(tokens) < 2)
        )
        goes_on |= is_next and bool(_DANGLING.search(last.text)) and not PADDING.issuperset(tokens[:1])
        if not ((is_next or is_open) and (goes_on or was_full)) or ":" in tokens or self._statements(line):
            return False
        return not headers.header(whole) and bool(self._statements(whole))

    def _read_quoted(self, sent: Sent) -> None:
        """Quoted orders are played only if they are all that the letter has, and are surely this turn's."""
        written = {tuple(said.subject) for said in sent.statements if not self.is_blank(said)}
        self._note_addressee(sent)
        blocks = [block for block in self._blocks(sent.letter) if self._filled(block)]
        current = [block for block in blocks if self._is_current(block)]
        is_bare = not any(line.quote and line.quote.heading for line in sent.letter.lines)
        if is_bare and len({block[0].quote for block in blocks}) == 1 and not any(map(self._dates, blocks)):
            current = blocks
        played = current if not written and len({block[0].quote for block in current}) == 1 else []
        taken = {line.number for block in played for line in block}
        for line in (line for block in played for line in self._unwrapped(block)):
            with self.blaming(line):
                if not self._take(sent, line):
                    self.note(line, IGNORED)
        for block in blocks:
            quote = block[0].quote
            by_gm = quote and re.search(rf"\b{re.escape(self.seats.monsters.name)}\b", quote.heading)
            is_typed_in = not self._dates(block) and (by_gm or any(line.comment for line in block))
            for line in self._filled(block) if block not in played else ():
                is_replaced = any(tuple(said.subject) in written for said in self._statements(line))
                if not is_replaced and (not (written or played) or block in current or is_typed_in):
                    self.faults.append((line, "this order is in a quoted mail: move it above the quote, or delete it"))
                self._old_orders.add(line)
        self._understood |= {line: IGNORED for line in sent.letter.lines if line.quote and line.number not in taken}

    def _note_addressee(self, sent: Sent) -> None:
        named = set()
        for line in (line for block in self._blocks(sent.letter) if self._is_current(block) for line in block):
            with suppress(UnreadableError):
                if (found := headers.header(line)) and found[0] == "player":
                    named.add(headers.sender(found[1], self.seats, self.side))
        if len(named) == 1:
            sent.addressee, sent.is_signed = named.pop() or None, True

    def _blocks(self, letter: Letter) -> Iterator[list[Line]]:
        """Each older mail's lines, parted where a player's template begins."""
        mails: dict[object, list[Line]] = {}
        for line in letter.lines:
            if line.quote:
                mails.setdefault(line.quote, []).append(line)
        for lines in mails.values():
            block: list[Line] = []
            for line in lines:
                if (headers.header(line) or "_")[0] == "player" and not all(map(headers.header, block)):
                    yield block
                    block = []
                block.append(line)
            yield block

    def _dates(self, block: Sequence[Line]) -> list[tuple[str, str]]:
        return [found for line in block if (found := headers.header(line)) and found[0] != "player"]

    def _is_current(self, block: Sequence[Line]) -> bool | None:
        return headers.is_current(block, self.names.view, self.seats, self.side)

    def _filled(self, block: Sequence[Line]) -> list[Line]:
        """The lines that give an order. A report's story reads like orders, so outside a template they need a colon."""
        is_template, found = bool(self._dates(block)), []
        is_story = any(line.text.isupper() for line in block) and not is_template
        for line in self._unwrapped(block):
            is_named = self.names.is_piece(words_of(line.text[:80].partition(":")[0])) and ":" in line.text
            if is_named or not (is_story or headers.header(line) or _MAIL_HEADER.match(line.text)):
                try:
                    found += [line] * any(not self.is_blank(said) for said in self._prose.statements(line))
                except UnreadableError:
                    found += [line] * (is_named or (is_template and ":" in line.text))
        return found

    def is_blank(self, said: Statement) -> bool:
        """Whether it is a template's line that nobody has changed. Older templates came with the defaults filled in."""
        view, words = self.names.view, [word for clause in said.clauses for word in clause]
        if words in ([], ["grow"]) or not said.line.comment:
            return not words or (words == ["grow"] and not said.subject)
        if not self.names.is_piece(said.subject):
            topic, players = "".join(said.subject), self.seats.numbered()
            return "AI decides" in said.line.comment and any(
                words == [POLICIES[view.standing_answer(topic, player)]] for player in players
            )
        with suppress(UnreadableError):
            first = view.level.crew[self.names.crew(said.subject)].start[0]
            return words[0] == "start" and self.names.area(words[1:]) == first
        return False

    @contextmanager
    def blaming(self, line: Line) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self.faults.append((line, str(error)))

    def note(self, line: Line, meaning: str) -> None:
        self._understood[line] = f"{self._understood[line]}; {meaning}" if line in self._understood else meaning

    def _order(self, line: Line) -> tuple[int, int]:
        return self._sources.index(line.source), line.number

    def said_back(self) -> list[tuple[Line, str]]:
        said = (item for item in self._understood.items() if item[0].text or item[0].comment)
        return sorted(said, key=lambda item: self._order(item[0]))

    def passed_over(self) -> Iterator[str]:
        """A line for each file that had small talk, and another for its older mail."""
        yield from self.corrected
        ignored = [line for line, meaning in self.said_back() if meaning == IGNORED]
        for source, lines in groupby(ignored, key=lambda line: line.source):
            every = list(lines)
            if own := [line for line in every if not line.quote and line.text != "Subject:"]:
                yield f"{source}: passed over {counted(len(own), 'line')}: {_sample(own)}"
            if old := [line for line in every if line.quote]:
                orders = sorted((line for line in self._old_orders if line.source == source), key=self._order)
                among = f", with the orders {_sample(orders)}" if orders else ""
                yield f"{source}: passed over {counted(len(old), 'line')} of older mail{among}"

    def ordered_faults(self) -> list[tuple[Line, str]]:
        """A fault of a whole file stands at its line 0."""
        return sorted(dict.fromkeys(self.faults), key=lambda fault: self._order(fault[0]))

    def problems(self) -> list[str]:
        return [
            f"{line.place}: {reason}  [{quoted(line.text)[1:-1]}]" if line.number else f"{line.source}: {reason}"
            for line, reason in self.ordered_faults()
        ]

    def raise_faults(self) -> None:
        if self.faults:
            raise FaultyLettersError(self)


def _sample(lines: Sequence[Line], most: int = 8) -> str:
    shown = [quoted(line.text or f"#{line.comment}") for line in lines[:most]]
    return ", ".join(shown) + (f" and {len(lines) - most} more" if len(lines) > most else "")
