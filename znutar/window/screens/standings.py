"""What a finished game adds up to, and the game that follows it."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from game.pieces import Player
from game.rules import ending
from znutar.planning.tokens import survivors_of
from znutar.session import Session
from znutar.storage.seats import Seat
from znutar.text.players import initials


class Standing(NamedTuple):
    player: Player
    seat: Seat
    score: Fraction
    survivors: int
    kills: int
    crowned: bool
    initial: str

    @property
    def running(self) -> float:
        """The score of the whole match so far."""
        return self.seat.carried + float(self.score)


class Census(NamedTuple):
    turn: int
    crew: int
    monsters: int


def standings(session: Session) -> list[Standing]:
    """The best first."""
    view = session.view
    scores, crowned = ending.scores(view), ending.crowned(view)
    found = []
    for player, seat in session.seats.numbered().items():
        kills = sum(player in kill.by.values() for kill in view.kills)
        alive, initial = len(survivors_of(view, player)), initials(session.seats.names)[player - 1]
        found.append(Standing(player, seat, scores[player], alive, kills, player in crowned, initial))
    return sorted(found, key=lambda standing: -standing.score)


def census_by_turn(session: Session) -> list[Census]:
    """Both sides' numbers at the end of each turn. Turn 0 is the set-up."""
    ends = {half.turn: session.view_after(half) for half in session.history}
    return [Census(turn, len(position.survivors()), len(position.monsters)) for turn, position in ends.items()]


def _with_result(standing: Standing) -> Seat:
    seat = standing.seat
    scores = *seat.scores, float(standing.score)
    return replace(seat, carried=standing.running, scores=scores, crowns=seat.crowns + standing.crowned)


def rematch(session: Session) -> Session:
    """The same level, with everyone in his usual seat, the scores carried over and a fresh seed."""
    by_seat = sorted(standings(session), key=lambda standing: standing.player)
    players = tuple(map(_with_result, by_seat))
    following = Session.new(session.blueprint, replace(session.seats, players=players).as_usual())
    following.trusted = set(session.trusted)  # A new game trusts its seats, but these may have come from a save.
    return following
