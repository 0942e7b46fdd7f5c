"""`head for`: a walk of several turns, which stands until he arrives or gets another order."""

from collections.abc import Mapping

from msgspec.structs import replace

from game import drafts
from game.decisions import Order, Orders
from game.forecast.routes import Route
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan, stands_in
from game.view import View
from znutar.mail.names import Names, UnreadableError, Words, plain, squashed
from znutar.mail.verbs import Boat, Vocabulary
from znutar.text.wording import counted

_ANY_BOAT = {"boat", "boats", "lifeboat", "lifeboats", "anyboat", "nearestboat", "closestboat"}


def goal_of(names: Names, vocabulary: Vocabulary, crew: CrewId, words: Words) -> AreaId | None:
    """Where `head for WORDS` leads. None for an area that he reaches now, which is an ordinary move."""
    view, said = names.view, "".join(plain(words))
    plan, boats = Plan(view, Orders()), vocabulary.boats(view)
    wanted = [boat for boat in boats if said in (*_ANY_BOAT, squashed(boat.name))]
    if not wanted:
        if said in _ANY_BOAT and not names.is_area(plain(words)):
            raise UnreadableError("this game has no boats: name an area")
        return None if (area := names.area(words)) in plan.walks(crew) else area
    if not (waiting := [boat for boat in wanted if boat.boarding]):
        raise UnreadableError("every boat has left" if wanted[1:] else f"the {wanted[0].name} has already left")

    def remoteness(boat: Boat) -> tuple[bool, bool, int, int]:
        turns, steps = Route(plan, crew, boat.bay).turns, view.level.ship.distance[view.crew[crew].area][boat.bay]
        return boat.is_full, turns is None, turns or 0, steps

    return min(waiting, key=remoteness).bay


def next_stop(view: View, crew: CrewId, goal: AreaId) -> AreaId | None:
    """This turn's move."""
    stop = Route(Plan(view, Orders()), crew, goal).next_stop()
    return None if stop == view.crew[crew].area else stop


def walked_on(view: View, vocabulary: Vocabulary, draft: Orders, goals: Mapping[CrewId, AreaId]) -> Orders:
    """Those with a goal and no order go on. Whoever reaches a boat boards it, if there is a seat."""
    for crew in (crew for crew in view.awake_crew() if crew in goals):
        order = draft.orders.get(crew) or Order(move=next_stop(view, crew, goals[crew]))
        arrives = stands_in(view, crew, order) == goals[crew] and not order.action
        seats = [it.boarding for it in vocabulary.boats(view) if arrives and it.boarding and it.bay == goals[crew]]
        for choice in (*(replace(order, action=seat) for seat in seats), order):
            if not drafts.order_refusal(view, draft, crew, choice):
                draft = draft.with_order(crew, choice)
                break
    return draft


def progress(view: View, vocabulary: Vocabulary, crew: CrewId, goal: AreaId) -> str:
    turns = Route(Plan(view, Orders()), crew, goal).turns
    boats = [boat for boat in vocabulary.boats(view) if boat.bay == goal]
    gone = ", but its boat has left" * (bool(boats) and not any(boat.boarding for boat in boats))
    away = "cut off by monsters" if turns is None else f"{counted(turns, 'turn')} away"
    return f"heading for {view.level.ship.name(goal)}, {away}{gone}"
