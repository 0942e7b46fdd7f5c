"""Who may do what. The rules say whether a decision is legal; this says whose it is to make."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from game import drafts
from game.decisions import Decision, Deployment, Orders
from game.pieces import CrewId, Side
from game.view import View
from znutar.storage.seats import Seat, SeatId, Seats


class Sender(NamedTuple):
    """The seats in whose name something is sent to a game, and the revision that they were looking at."""

    seats: tuple[SeatId, ...]
    revision: int


def other_owner(view: View, seats: Seats, crew: CrewId, acting: Collection[SeatId]) -> Seat | None:
    """The seat that he belongs to, unless it is one of those that are `acting`."""
    return None if view.owners[crew] in acting else seats.player(view.owners[crew])


def deciding_crew(view: View, side: Side) -> list[CrewId]:
    """The crew whom the decision that `side` must make is about."""
    if side is Side.MONSTERS:
        return []
    return [view.question.crew] if view.question and view.question.crew else view.awake_crew()


def by_crew(draft: Decision) -> Mapping[CrewId, object]:
    """What a crew decision says about each crew member."""
    return draft.orders if isinstance(draft, Orders) else draft.areas if isinstance(draft, Deployment) else {}


def commanded(view: View, before: Decision, after: Decision) -> list[CrewId]:
    """The crew whose orders `after` changes. An order that has lapsed, as the grab of a drop may, does not count."""
    old, new = by_crew(before), by_crew(after)

    def lapsed(crew: CrewId) -> bool:
        gone = crew not in new and isinstance(before, Orders) and before.orders[crew]
        return bool(gone and isinstance(after, Orders) and drafts.order_refusal(view, after, crew, gone))

    return [crew for crew in view.crew if old.get(crew) != new.get(crew) and not lapsed(crew)]
