"""What a save cannot hold under the boxed game's rules."""

from collections.abc import Iterator, Sequence

from game.drafts import in_epilogue
from game.engine.events import Event
from game.modules.classic import events as e
from game.modules.classic.settings import settings_of
from game.modules.classic.state import is_person, state_of
from game.modules.classic.voyage import under_way
from game.view import View


def flaws(view: View, happened: Sequence[Event]) -> Iterator[str]:
    state, rules = state_of(view), settings_of(view.level)
    mentions = (*happened, *(order.action for order in view.orders.values()))
    boats = {*state.flights, *state.seated.values(), *filter(None, (getattr(it, "boat", None) for it in mentions))}
    if not boats <= rules.boats.keys():
        yield "it names a boat that its level lacks"
    steps = {it.step for it in happened if isinstance(it, e.VoyageStep)}
    steps |= {flight.step for flight in state.flights.values() if rules.voyage}
    if not steps <= rules.voyage.keys():
        yield "it names a step that its voyage lacks"
    living = view.survivors()
    if len(set(living)) < len(living) or not {*living, *state.seated} <= view.owners.keys():
        yield "a boat holds somebody who cannot be in it"
    if state.countdown is not None and not 0 < state.countdown <= rules.countdown:
        yield "its countdown is out of range"
    if in_epilogue(view) and not _awaits_a_course(view):
        yield "its voyage waits on a choice that no boat has"


def _awaits_a_course(view: View) -> bool:
    boat, question = under_way(view), view.question
    if boat is None or question is None or question.crew is None or view.crew:
        return False
    flight = state_of(view).flights[boat]
    step = settings_of(view.level).voyage.get(flight.step)
    is_pilot = question.crew in flight.crew and is_person(view.level, question.crew)
    return step is not None and is_pilot and question.choices == tuple(step.choose)
