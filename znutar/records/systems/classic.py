"""The boxed game's rules in the log, in reports and in written orders."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from game.cautions import listing
from game.classic import discovery
from game.classic import events as e
from game.classic.boats import Board, Launch, passengers, waiting_in
from game.classic.chart import Fate
from game.classic.log import is_person, log_of
from game.classic.options import BoatId, options_of
from game.classic.points import tally
from game.classic.voyage import under_way
from game.decisions import Action, Order
from game.drafts import in_epilogue
from game.events import Event
from game.level import Level
from game.pieces import CrewId
from game.rules.orders import stands_in
from game.view import View
from levels.problems import nearest, quoted
from znutar.records import wording
from znutar.records.orders import crew as crew_orders
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words, squashed
from znutar.records.systems import Panel
from znutar.records.wording import counted, dice, points


def _boat(level: Level, boat: BoatId) -> str:
    return options_of(level).boats[boat].name


def _names(level: Level, *crew: CrewId) -> str:
    return listing(level.crew[one].name for one in crew) if crew else "nobody"


def _step(event: e.VoyageStep, level: Level) -> str:
    step = options_of(level).voyage[event.step]
    rolled = f" (Rolled {event.die}.)" if event.die else ""
    return f"The {_boat(level, event.boat)}, step {event.step}: {step.title}. {step.text}{rolled}"


def _voyage_ended(event: e.VoyageEnded, level: Level) -> str:
    fate = "gets home" if event.fate is Fate.HOME else "is never seen again"
    return f"The {_boat(level, event.boat)} {fate}, with {_names(level, *event.crew)} aboard."


wording.SENTENCES.update(
    {
        e.Discovered: lambda it, level: (
            f"{_names(level, it.crew)} finds something green in {level.ship.name(it.area)}."
        ),
        e.RobotDigested: lambda it, _: f"The meal disagrees with {it.monster.name}: {it.effect.meaning}.",
        e.Boarded: lambda it, level: f"{_names(level, it.crew)} boards the {_boat(level, it.boat)}.",
        e.Launched: lambda it, level: f"The {_boat(level, it.boat)} leaves, with {_names(level, *it.crew)} aboard.",
        e.CountdownBegan: lambda it, level: (
            f"{_names(level, it.crew)} sets the self-destruct: {counted(it.turns, 'turn')} to go."
        ),
        e.CountdownTicked: lambda it, _: f"The self-destruct counts down: {counted(it.turns, 'turn')} to go.",
        e.ShipBlewUp: lambda it, level: f"The ship blows up, with {_names(level, *it.crew)} aboard.",
        e.BoatRecalled: lambda it, level: f"The {_boat(level, it.boat)} hears the good news, and turns back.",
        e.VoyageStep: _step,
        e.CourseChosen: lambda it, level: f"The {_boat(level, it.boat)} chooses: {it.choice}.",
        e.NativesFought: lambda it, _: (
            f"The crew roll {dice(it.faces)}, and {counted(len(it.natives), 'native')} {dice(it.natives)}: "
            f"the {'crew' if it.won else 'natives'} win."
        ),
        e.DiseaseRolled: lambda it, level: (
            f"Disease attacks {_names(level, it.crew)}: {dice(it.faces)}, needing {it.need}: "
            f"{'enough' if sum(it.faces) >= it.need else 'not enough'}."
        ),
        e.VoyagerDied: lambda it, level: f"{_names(level, it.crew)} dies, far from home.",
        e.VoyageEnded: _voyage_ended,
        e.PointsCounted: lambda it, _: f"Points: the crew {it.for_crew}, the monsters {points(it.for_monsters)}.",
    }
)


@wording.action_clause.register
def _(action: Board | Launch, view: View) -> str:
    return f"{'board' if isinstance(action, Board) else 'launch'} {_boat(view.level, action.boat)}"


def _reader(kind: Callable[[BoatId], Action]) -> Callable[[Names, CrewId, Order, Words], Action]:
    def read(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
        view, said = names.view, " ".join(words)
        boats = options_of(view.level).boats
        if said in ("", "boat"):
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


verbs.SYNONYMS.update(board=("embark",), launch=())
crew_orders.ACTIONS.update(board=_reader(Board), launch=_reader(Launch))


def _whereabouts(view: View, boat: BoatId) -> tuple[str, Sequence[CrewId]]:
    """Where a boat is, in a word, and who is in it."""
    flight = log_of(view).flights.get(boat)
    return (flight.fate or "launched", flight.crew) if flight else ("waiting", passengers(view, boat))


class ClassicPanel(Panel):
    def about(self, view: View, crew: CrewId, action: Action) -> str:
        if isinstance(action, Board):
            return "Take a seat, and leave when the boat does. Monsters in the bay can still attack."
        return "Leave the ship for good, with everyone who has boarded." if isinstance(action, Launch) else ""

    def guide(self, level: Level) -> Sequence[tuple[str, str]]:
        rules = options_of(level)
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
            "The crew score the Con of the people who survive. The higher score wins.",
        }
        return [(heading, text) for heading, text in entries.items() if isinstance(text, str)]

    def bulletin(self, view: View) -> Iterator[str]:
        level, log, rules = view.level, log_of(view), options_of(view.level)
        if view.phase == discovery.PHASE and not view.ending:
            yield f"Discovery: up to {rules.discovery} of the crew move into monsters' areas, and may punch."
        for key, boat in rules.boats.items():
            state, crew = _whereabouts(view, key)
            if state == "waiting":
                state = (
                    f"in {level.ship.name(boat.bay)}, {counted(boat.seats, 'seat') if boat.seats else 'room for all'}"
                )
            yield f"{boat.name}: {state}{f', with {_names(level, *crew)}' if crew else ''}"
        if log.countdown:
            last = view.turn + log.countdown - 1
            yield f"SELF-DESTRUCT: the ship blows up at the end of turn {last}"
        if log.blown_up:
            yield "The ship has blown up"
        if score := tally(view):
            yield f"Points{'' if view.ending else ' at stake'}: crew {score.crew}, monsters {points(score.monsters)}"

    def json(self, view: View) -> dict[str, Any]:
        log, score, boats = log_of(view), tally(view), {}
        for key, boat in options_of(view.level).boats.items():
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
        log, rules = log_of(view), options_of(view.level)
        mentions = (*happened, *(order.action for order in view.orders.values()))
        boats = {*log.flights, *log.seated.values(), *filter(None, (getattr(it, "boat", None) for it in mentions))}
        if not boats <= rules.boats.keys():
            yield "it names a boat that its level lacks"
        steps = {it.step for it in happened if isinstance(it, e.VoyageStep)}
        steps |= {flight.step for flight in log.flights.values() if rules.voyage}
        if not steps <= rules.voyage.keys():
            yield "it names a step that its voyage lacks"
        living = view.survivors()
        if len(set(living)) < len(living) or not {*living, *log.seated} <= view.owners.keys():
            yield "a boat holds somebody who cannot be in it"
        if log.countdown is not None and not 0 < log.countdown <= rules.countdown:
            yield "its countdown is out of range"
        if in_epilogue(view) and not _awaits_a_course(view):
            yield "its voyage waits on a choice that no boat has"


def _awaits_a_course(view: View) -> bool:
    boat, question = under_way(view), view.question
    if boat is None or question is None or question.crew is None or view.crew:
        return False
    flight = log_of(view).flights[boat]
    step = options_of(view.level).voyage.get(flight.step)
    is_pilot = question.crew in flight.crew and is_person(view.level, question.crew)
    return step is not None and is_pilot and question.choices == tuple(step.choose)


PANEL = ClassicPanel()
