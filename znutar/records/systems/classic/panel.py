"""The boats, the countdown and the points, for the help, reports and JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from game.decisions import Action, Orders
from game.drafts import in_epilogue
from game.engine.events import Event
from game.model.level import Level
from game.model.words import listing
from game.modules.classic import discovery
from game.modules.classic.boats import Board, Launch, passengers
from game.modules.classic.points import side_points
from game.modules.classic.settings import BoatId, settings_of
from game.modules.classic.state import state_of
from game.modules.classic.voyage import under_way
from game.modules.classic.voyage_steps import Fate
from game.pieces import CrewId
from game.view import View
from znutar.records.systems import Panel
from znutar.records.systems.classic import soundness
from znutar.records.systems.classic.sentences import crew_names
from znutar.records.wording import counted, points


def _whereabouts(view: View, boat: BoatId) -> tuple[str, Sequence[CrewId]]:
    """Where a boat is, in a word, and who is in it."""
    log = state_of(view)
    if flight := log.flights.get(boat):
        return flight.fate or "launched", flight.crew
    return (Fate.LOST, ()) if log.blown_up else ("waiting", passengers(view, boat))


class ClassicPanel(Panel):
    def about(self, view: View, crew: CrewId, action: Action) -> str:
        if isinstance(action, Board):
            return "Take a seat, and leave when the boat does. Monsters in the bay can still attack."
        return "Leave the ship for good, with everyone who has boarded." if isinstance(action, Launch) else ""

    def guide(self, level: Level) -> Sequence[tuple[str, str]]:
        rules = settings_of(level)
        boats = [
            f"the {boat.name} ({f'{boat.seats} seats' if boat.seats else 'any number'})"
            for boat in rules.boats.values()
        ]
        worth = rules.points
        entries = {
            "Discovery": rules.discovery
            and f"Before turn 1, up to {rules.discovery} of the crew walk in on the monsters, and may punch them.",
            "Close quarters": rules.close_quarters
            and "Who walks in on an awake Baby or Adult may attack only in that area.",
            "The Robot": rules.robot
            and "Monsters in its area can attack only it. Its eater takes a random chit's effect instead of growing.",
            "Boats": boats
            and f"Each leaves once, with all who have boarded: {listing(boats)}. "
            "The Robot and the Mascot need no seat, and cannot pilot.",
            "Self-destruct": rules.countdown
            and f"Once it is set, the crew have {counted(rules.countdown, 'more turn')} before the ship blows up.",
            "Points": worth
            and f"The monsters score {points(worth.ship)} for the ship, or {points(worth.wreck)} if it blows up. "
            "The crew score the Con of the people who survive. The side with more points wins.",
        }
        return [(heading, text) for heading, text in entries.items() if isinstance(text, str)]

    def bulletin(self, view: View) -> Iterator[str]:
        level, log, rules = view.level, state_of(view), settings_of(view.level)
        if view.phase == discovery.PHASE and not view.ending:
            yield f"Discovery: up to {rules.discovery} of the crew move into monsters' areas, and may punch."
            for volunteer, order in discovery.completed(view, Orders()).orders.items():
                yield f"If nobody does, {view.name(volunteer)} walks into {level.ship.name(order.move or '')}."
        for key, boat in rules.boats.items():
            state, crew = _whereabouts(view, key)
            if state == "waiting":
                state = (
                    f"in {level.ship.name(boat.bay)}, {counted(boat.seats, 'seat') if boat.seats else 'room for all'}"
                )
            yield f"{boat.name}: {state}{f', with {crew_names(level, *crew)}' if crew else ''}"
        if log.countdown:
            last = view.turn + log.countdown - 1
            yield f"SELF-DESTRUCT: the ship blows up at the end of turn {last}"
        if log.blown_up:
            yield "The ship has blown up"
        if score := side_points(view):
            yield f"Points{'' if view.ending else ' at stake'}: crew {score.crew}, monsters {points(score.monsters)}"

    def json(self, view: View) -> dict[str, Any]:
        log, score, boats = state_of(view), side_points(view), {}
        for key, boat in settings_of(view.level).boats.items():
            state, crew = _whereabouts(view, key)
            boats[key] = {"bay": boat.bay, "seats": boat.seats, "state": state, "crew": list(crew)}
        choice = None
        if view.question and in_epilogue(view) and (sailing := under_way(view)):
            choice = {"boat": sailing, "step": log.flights[sailing].step, "choices": list(view.question.choices)}
        return {
            "boats": boats,
            "countdown": log.countdown,
            "blown_up": log.blown_up,
            "points": score and score._asdict(),
            "voyage": choice,
        }

    def flaws(self, view: View, happened: Sequence[Event]) -> Iterator[str]:
        return soundness.flaws(view, happened)
