"""Boarding and launching, as they are written and read."""

from collections.abc import Callable

from game.decisions import Action, Order
from game.modules.classic.boats import Board, Launch, waiting_in
from game.modules.classic.settings import BoatId, settings_of
from game.pieces import CrewId
from game.rules.orders import stands_in
from game.view import View
from userinput.errors import nearest, quoted
from znutar.records import wording
from znutar.records.orders import crew as crew_orders
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words, squashed
from znutar.records.systems.classic.sentences import boat_name


@wording.action_clause.register
def _(action: Board | Launch, view: View) -> str:
    return f"{'board' if isinstance(action, Board) else 'launch'} {boat_name(view.level, action.boat)}"


def _reader(kind: Callable[[BoatId], Action]) -> Callable[[Names, CrewId, Order, Words], Action]:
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


verbs.SYNONYMS.update(board=("embark", "get in", "get aboard", "climb into"), launch=("take off", "lift off"))
crew_orders.ACTIONS.update(board=_reader(Board), launch=_reader(Launch))
