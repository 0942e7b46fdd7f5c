"""The `player:`, `turn:` and `round:` lines."""

import re
from collections.abc import Iterable

from game.drafts import in_epilogue
from game.pieces import Player, Side
from game.view import View
from userinput.errors import nearest, quoted
from znutar.mail.letter import Line
from znutar.mail.names import UnreadableError, squashed
from znutar.storage.seats import GM, Seats

_THE_GM = 0
_HEADER = re.compile(r"\W*(player|turn|round)[*_\s]*:(.*)", re.IGNORECASE)
_TITLE = re.compile(r"(?:(?:my )?orders,? (?:for )?)?(turn) (\d+)(?: orders)?\W*", re.IGNORECASE)


def header(line: Line) -> tuple[str, str] | None:
    """The key and the value, if the line is a header."""
    spoken = line.text.partition(": ")[2] if line.is_stamped else ""
    found = _HEADER.fullmatch(spoken) or _HEADER.fullmatch(line.text) or _TITLE.fullmatch(line.text)
    return (found[1].casefold(), found[2].strip()) if found else None


def round_of(view: View) -> str:
    """What tells this round of letters from others that have its turn's number."""
    return f"choice {view.decisions}" if in_epilogue(view) else "" if view.turn else view.phase


def check_time(key: str, value: str, view: View) -> None:
    if key == "turn":
        _check_turn(value, view)
    elif squashed(value) != squashed(now := round_of(view)):
        now = f"the round {quoted(now)}" if now else f"turn {view.turn}"
        raise UnreadableError(f"these orders are for the round {quoted(value)}, and the game is at {now}")


def is_current(lines: Iterable[Line], view: View, seats: Seats, side: Side) -> bool | None:
    """Whether a template is this round's; None if it has no date. The GM's turn has the same number as the crew's."""
    is_dated = None
    for key, value in filter(None, map(header, lines)):
        try:
            if key != "player":
                check_time(key, value, view)
                is_dated = True
            elif (seat_named(value, seats, side) == _THE_GM) != (side is Side.MONSTERS):
                return False
        except UnreadableError:
            if key != "player":
                return False
    return is_dated


def sender(value: str, seats: Seats, side: Side) -> Player:
    """The seat that a `player:` line names; 0 is the GM's."""
    named = seat_named(value, seats, side)
    if (named == _THE_GM) != (side is Side.MONSTERS):
        raise UnreadableError(f"it is the turn of the {side}, and {quoted(value)} does not play them")
    return named


def _check_turn(value: str, view: View) -> None:
    number = re.fullmatch(r"\W*([0-9]{1,9})\W*", value)
    if not number:
        raise UnreadableError(f"a turn is a number, such as {view.turn}, and not {quoted(value)}")
    if int(number[1]) != view.turn:
        raise UnreadableError(f"these orders are for turn {int(number[1])}, and the game is at turn {view.turn}")


def seat_named(value: str, seats: Seats, side: Side) -> int:
    """0 is the GM's. By exact name first, since `Zoe` and `Zoë` may both be playing."""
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
