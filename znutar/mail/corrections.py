"""A player's later letter corrects his earlier ones, piece by piece."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from itertools import combinations

from game.pieces import Side
from znutar.mail.letter import Letter, Line
from znutar.mail.names import UnreadableError, words_of
from znutar.mail.prose import CONCEDE, EVERYONE, HAND_OVER, Statement
from znutar.mail.reading import Reading, Sent

_SAME_MOMENT = 2.0
"""Files that are saved within this many seconds were saved together, so their order says nothing."""


def correct(reading: Reading) -> None:
    """Take out of `reading` each line that a later letter replaces, with its faults."""
    authors = {id(sent): reading.authors(sent) for sent in reading.sent}
    for first, second in combinations(reading.sent, 2):
        by_date = first.letter.posted and second.letter.posted and first.letter.posted != second.letter.posted
        if by_date and first.letter.posted > second.letter.posted:
            first, second = second, first
        writer = second.sender or second.addressee
        is_his = (
            second.is_signed if reading.side is Side.MONSTERS else authors[id(first)] == authors[id(second)] == {writer}
        )
        if is_his and first.letter.source != second.letter.source:
            _replace(reading, first, second, in_doubt=not by_date and _is_newer(first.letter, second.letter))


def _is_newer(one: Letter, other: Letter) -> bool:
    return one.saved > other.saved + _SAME_MOMENT


def _replace(reading: Reading, first: Sent, second: Sent, in_doubt: bool) -> None:
    view = reading.names.view
    newer = {
        _about(reading, said): said.line for said in (*second.statements, *second.requests) if _says(reading, said)
    }
    if everyone := newer.get(tuple(EVERYONE)):
        newer = dict.fromkeys(view.crew, everyone) | newer
    replaced: dict[Line, Line] = {}
    for kept in (first.statements, first.requests):
        for said in [said for said in kept if _says(reading, said) and _about(reading, said) in newer]:
            kept.remove(said)
            replaced[said.line] = newer[_about(reading, said)]
    if whole := _covers_all(reading, second, newer):  # Then a line for a dead or a friend's piece goes too.
        replaced |= {it.line: whole for it in first.statements if _says(reading, it) and not reading.is_topic(it)}
        first.statements = [said for said in first.statements if reading.is_topic(said)]
    for fault in [fault for fault in reading.faults if fault[0].source == first.letter.source]:
        if mended := newer.get(reading.piece_of(fault[0])) or whole:
            reading.faults.remove(fault)
            replaced[fault[0]] = mended
    # A reply to his own first letter quotes its orders, which are no news.
    sent_before = {line.text for line in first.letter.lines}
    repeated = {line for line in second.letter.lines if line.quote and line.text in sent_before}
    taken = {said.line for said in (*second.statements, *second.requests)}
    reading.faults = [fault for fault in reading.faults if fault[0] not in repeated - taken]
    for old, new in replaced.items():
        if in_doubt:
            why = f"it would replace {old.place}, which was saved later: name a player's files oldest first"
            reading.faults.append((new, why))
        reading.note(old, f"(replaced by {new.place})")
        reading.corrected.append(f"{old.place} is replaced by {new.place}")


def _covers_all(reading: Reading, sent: Sent, lines: Mapping[Hashable, Line]) -> Line | None:
    """One of the letter's lines, if it has one for each of its writer's crew."""
    view = reading.names.view
    own = [crew for crew in view.awake_crew() if view.owners[crew] == (sent.sender or sent.addressee)]
    return lines[own[0]] if own and all(crew in lines for crew in own) else None


def _says(reading: Reading, said: Statement) -> bool:
    return not reading.is_blank(said)


def _about(reading: Reading, said: Statement) -> Hashable:
    """What two statements have in common if one replaces the other."""
    names = reading.names
    with suppress(UnreadableError):
        if said.subject == HAND_OVER:
            return *HAND_OVER, names.crew(words_of(said.clauses[0][0]))
        if (found := reading.vocabulary.verb_of(said.clauses[0])) and found[0] in ("grow", "place"):
            return (found[0],)
        if not reading.is_topic(said) and said.subject not in (EVERYONE, CONCEDE):
            return names.crew(said.subject) if reading.side is Side.CREW else names.monster(said.subject).number
    return tuple(said.subject)
