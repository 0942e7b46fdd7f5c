"""What a letter may ask for besides orders: to concede, and to hand a crew member to another player."""

from dataclasses import dataclass, field

from game.decisions import HandOver
from game.model.words import listing
from game.pieces import Player, Side
from znutar.mail.headers import seat_named
from znutar.mail.names import UnreadableError, words_of
from znutar.mail.prose import CONCEDE, Statement
from znutar.mail.reading import Reading, Sent


@dataclass
class Requests:
    gifts: list[HandOver] = field(default_factory=list)
    conceding: set[Player] = field(default_factory=set)
    ends_the_game: bool = False
    heard_from: set[Player] = field(default_factory=set)


def read_requests(reading: Reading, side: Side) -> Requests:
    """Faults are added to `reading`. The crew concede only if every person who has any left does so at once."""
    view, found = reading.names.view, Requests()
    voters = {view.owners[crew] for crew in view.survivors() if reading.seats.player(view.owners[crew]).is_human}
    offers: list[Statement] = []
    for sent in reading.sent:
        for said in sent.requests:
            with reading.blaming(said.line):
                if said.subject != CONCEDE:
                    found.heard_from.add(_hand_over(reading, sent, said, side, found.gifts))
                elif said.clauses == [["no"]]:
                    reading.note(said.line, "play on")
                else:
                    if side is Side.CREW:
                        found.conceding.add(reading.only_player(sent, reading.authors(sent)))
                    offers.append(said)
    found.heard_from |= found.conceding
    others = [reading.seats.player(player).name for player in sorted(voters - found.conceding) if side is Side.CREW]
    found.ends_the_game = bool(offers) and not others
    for said in offers:
        outcome = f"but the game goes on, unless {listing(others)} will too" if others else "and the game ends"
        reading.note(said.line, f"concede, {outcome}")
    return found


def _hand_over(reading: Reading, sent: Sent, said: Statement, side: Side, gifts: list[HandOver]) -> Player:
    """Add it to `gifts`. Returns the giver."""
    view, seats = reading.names.view, reading.seats
    if side is Side.MONSTERS:
        raise UnreadableError("only his player can hand a crew member over, in the crew's turn")
    (name,), (friend,) = said.clauses
    crew, taker = reading.names.crew(words_of(name)), seat_named(friend, seats, side)
    giver = view.owners[crew]
    if (writer := sent.sender or sent.addressee or reading.only_player(sent, reading.authors(sent))) != giver:
        owner = seats.player(giver).name
        raise UnreadableError(f"{view.name(crew)} belongs to {owner}, and this file is {seats.player(writer).name}'s")
    if not taker or taker == giver:
        raise UnreadableError(f"name another of the crew's players to take {view.name(crew)}")
    if any(gift.crew == crew for gift in gifts):
        raise UnreadableError(f"{view.name(crew)} is already handed over")
    gifts.append(HandOver(crew, taker))
    reading.note(said.line, f"{view.name(crew)} is handed to {seats.player(taker).name}")
    return giver
