"""The `player:` and `turn:` lines."""

import re

from game.pieces import Player, Side
from game.view import View
from levels.problems import nearest, quoted
from znutar.records.orders.letter import Letter, Reading
from znutar.records.orders.names import UnreadableError, squashed
from znutar.records.seats import GM, Seats

_THE_GM = 0


def author(letter: Letter, reading: Reading, view: View, seats: Seats, side: Side) -> Player | None:
    """Check the letter's headers. Returns the crew player whom it is from, if it says."""
    sender = None
    for line in letter.headers:
        with reading.blaming(line):
            value = line.text.partition(":")[2].strip()
            if line.subject == ["turn"]:
                _check_turn(value, view)
                reading.understood[line] = f"for turn {view.turn}"
                continue
            named = _seat(value, seats, side)
            if sender not in (None, named):
                raise UnreadableError("a file holds one player's orders, and this one already names another")
            if (named == _THE_GM) != (side is Side.MONSTERS):
                raise UnreadableError(f"it is the turn of the {side}, and {quoted(value)} does not play them")
            sender = named
            reading.understood[line] = f"from {(seats.player(named) if named else seats.monsters).name}"
    return sender or None


def _check_turn(value: str, view: View) -> None:
    number = re.fullmatch(r"\W*([0-9]{1,9})\W*", value)
    if not number:
        raise UnreadableError(f"a turn is a number, such as {view.turn}, and not {quoted(value)}")
    if int(number[1]) != view.turn:
        raise UnreadableError(f"these orders are for turn {int(number[1])}, and the game is at turn {view.turn}")


def _seat(value: str, seats: Seats, side: Side) -> int:
    """By exact name first, since `Zoe` and `Zoë` may both be playing."""
    names = {player: seat.name for player, seat in seats.numbered().items()}
    names = names | {_THE_GM: seats.monsters.name} if side is Side.CREW else {_THE_GM: seats.monsters.name} | names
    if exact := [seat for seat, name in names.items() if name.casefold() == " ".join(value.split()).casefold()]:
        return exact[0]
    wanted = squashed(value)
    fits = [seat for seat, name in names.items() if wanted and squashed(name) == wanted]
    fits = fits or [seat for seat in names if wanted in ((str(seat), f"player{seat}") if seat else (GM.casefold(),))]
    if len(fits) != 1:
        raise UnreadableError(f"no one player is called {quoted(value)}{nearest(value, names.values())}")
    return fits[0]
