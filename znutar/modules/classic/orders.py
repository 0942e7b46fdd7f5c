"""Boarding and launching, as they are written and read."""

from collections.abc import Callable

from game.decisions import Action, Order
from game.modules.classic.boats import Board, Launch, waiting_in
from game.modules.classic.settings import BoatId, settings_of
from game.pieces import CrewId
from game.rules.orders import stands_in
from userinput.errors import nearest, quoted
from znutar.mail.names import Names, UnreadableError, Words, squashed
from znutar.mail.verbs import ActionReader, Verb
from znutar.modules.classic.sentences import boat_name
from znutar.text.wording import Clauses


def _reader(kind: Callable[[BoatId], Action]) -> ActionReader:
    def read(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
        view, said = names.view, " ".join(words)
        boats = settings_of(view.level).boats
        if said in ("", "boat", "it"):
            area = stands_in(view, crew, order)
            if len(here := waiting_in(view, area)) != 1:
                raise UnreadableError(
                    f"{'name one of the boats' if here else 'no boat waits'} in {view.level.ship.name(area)}"
                )
            return kind(here[0])
        for key, boat in boats.items():
            if squashed(said) in (squashed(key), squashed(boat.name)):
                return kind(key)
        raise UnreadableError(f"there is no boat {quoted(said)}{nearest(said, [boat.name for boat in boats.values()])}")

    return read


CLAUSES: Clauses = {
    Board: lambda it, view: f"board {boat_name(view.level, it.boat)}",
    Launch: lambda it, view: f"launch {boat_name(view.level, it.boat)}",
}
VERBS = {
    "board": Verb(_reader(Board), ("embark", "get in", "get aboard", "climb into")),
    "launch": Verb(_reader(Launch), ("take off", "lift off")),
}
