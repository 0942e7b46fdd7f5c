"""The boats, the countdown and the points, for reports and JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from game.decisions import Action, Orders
from game.drafts import in_epilogue
from game.model.level import Level
from game.modules.classic import discovery
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.ending import side_points
from game.modules.classic.settings import BoatId, Fate, settings_of
from game.modules.classic.state import state_of
from game.modules.classic.voyage import under_way
from game.pieces import CrewId
from game.view import View
from znutar.modules.classic.measures import measures
from znutar.modules.classic.sentences import CLAUSES, SENTENCES
from znutar.text.measures import Measure
from znutar.text.presenter import ModulePresenter
from znutar.text.wording import counted, crew_names, points


def _whereabouts(view: View, boat: BoatId) -> tuple[str, Sequence[CrewId]]:
    """Where a boat is, in a word, and who is in it."""
    state = state_of(view)
    if flight := state.flights.get(boat):
        return flight.fate or "launched", flight.crew
    return (Fate.LOST, ()) if state.blown_up else ("waiting", passengers(view, boat))


class ClassicPresenter(ModulePresenter):
    sentences = SENTENCES
    clauses = CLAUSES

    def measures(self, level: Level) -> Iterable[Measure]:
        return measures(level)

    def about(self, view: View, crew: CrewId, action: Action) -> str:
        if isinstance(action, Board):
            return "Take a seat, and leave when the boat does. Monsters in the bay can still attack."
        return "Leave the ship for good, with everyone who has boarded." if isinstance(action, Launch) else ""

    def bulletin(self, view: View) -> Iterator[str]:
        level, state, rules = view.level, state_of(view), settings_of(view.level)
        if view.phase == discovery.PHASE and not view.ending:
            yield f"Discovery: up to {rules.discovery} of the crew move into monsters' areas, and may punch."
            for volunteer, order in discovery.completed(view, Orders()).orders.items():
                yield f"If nobody does, {view.name(volunteer)} walks into {level.ship.name(order.move or '')}."
        for key, boat in rules.boats.items():
            place, crew = _whereabouts(view, key)
            if place == "waiting":
                place = (
                    f"in {level.ship.name(boat.bay)}, {counted(boat.seats, 'seat') if boat.seats else 'room for all'}"
                )
            yield f"{boat.name}: {place}{f', with {crew_names(level, *crew)}' if crew else ''}"
        if state.countdown:
            last = view.turn + state.countdown - 1
            yield f"SELF-DESTRUCT: the ship blows up at the end of turn {last}"
        if state.blown_up:
            yield "The ship has blown up"
        if score := side_points(view):
            yield f"Points{'' if view.ending else ' at stake'}: crew {score.crew}, monsters {points(score.monsters)}"

    def json(self, view: View) -> dict[str, Any]:
        state, score, boats = state_of(view), side_points(view), {}
        for key, boat in settings_of(view.level).boats.items():
            place, crew = _whereabouts(view, key)
            boats[key] = {"bay": boat.bay, "seats": boat.seats, "state": place, "crew": list(crew)}
        choice = None
        if view.question and in_epilogue(view) and (sailing := under_way(view)):
            choice = {"boat": sailing, "step": state.flights[sailing].step, "choices": list(view.question.choices)}
        return {
            "boats": boats,
            "countdown": state.countdown,
            "blown_up": state.blown_up,
            "points": score and score._asdict(),
            "voyage": choice,
        }
