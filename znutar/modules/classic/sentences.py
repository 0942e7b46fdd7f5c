"""The boxed game in words: its events, and boarding and launching as they are written and read."""

from collections.abc import Callable

from game.decisions import Action, Order
from game.model.level import Level
from game.modules.classic import events as e
from game.modules.classic.boats import Board, Launch, passengers, waiting_in
from game.modules.classic.settings import BoatId, Fate, settings_of
from game.modules.classic.state import is_person
from game.pieces import CrewId
from game.rules.orders import stands_in
from game.view import View
from userinput.errors import nearest, quoted
from znutar.mail.names import Names, UnreadableError, Words, squashed
from znutar.mail.verbs import ActionReader, Boat, Verb
from znutar.text.wording import Clauses, Sentences, counted, crew_names, dice, points


def boat_name(level: Level, boat: BoatId) -> str:
    return settings_of(level).boats[boat].name


def _step(event: e.VoyageStep, level: Level) -> str:
    step = settings_of(level).voyage[event.step]
    rolled = f" (Rolled {event.die}.)" if event.die else ""
    return f"The {boat_name(level, event.boat)}, step {event.step}: {step.title}. {step.text}{rolled}"


def _voyage_ended(event: e.VoyageEnded, level: Level) -> str:
    fate = "gets home" if event.fate is Fate.HOME else "is never seen again"
    return f"The {boat_name(level, event.boat)} {fate}, with {crew_names(level, *event.crew)} aboard."


SENTENCES: Sentences = {
    e.Discovered: lambda it, level: (
        f"{crew_names(level, it.crew)} finds something green in {level.ship.name(it.area)}."
    ),
    e.RobotDigested: lambda it, _: f"The meal disagrees with {it.monster.name}: {it.effect.meaning}.",
    e.Boarded: lambda it, level: f"{crew_names(level, it.crew)} boards the {boat_name(level, it.boat)}.",
    e.Launched: lambda it, level: f"The {boat_name(level, it.boat)} leaves, with {crew_names(level, *it.crew)} aboard.",
    e.CountdownBegan: lambda it, level: (
        f"{crew_names(level, it.crew)} sets the self-destruct: {counted(it.turns, 'turn')} to go."
    ),
    e.CountdownTicked: lambda it, _: (
        f"The self-destruct counts down: {counted(it.turns, 'turn')} to go." if it.turns else "The countdown ends."
    ),
    e.ShipBlewUp: lambda it, level: f"The ship blows up, with {crew_names(level, *it.crew)} aboard.",
    e.BoatRecalled: lambda it, level: f"The {boat_name(level, it.boat)} hears the good news, and turns back.",
    e.VoyageStep: _step,
    e.CourseChosen: lambda it, level: f"The {boat_name(level, it.boat)} chooses: {it.choice}.",
    e.NativesFought: lambda it, _: (
        f"The crew roll {dice(it.faces)}, and {counted(len(it.natives), 'native')} {dice(it.natives)}: "
        f"the {'crew' if it.won else 'natives'} win."
    ),
    e.DiseaseRolled: lambda it, level: (
        f"Disease attacks {crew_names(level, it.crew)}: {dice(it.faces)}, needing {it.need}: "
        f"{'enough' if sum(it.faces) >= it.need else 'not enough'}."
    ),
    e.VoyagerDied: lambda it, level: f"{crew_names(level, it.crew)} dies, far from home.",
    e.VoyageEnded: _voyage_ended,
    e.PointsCounted: lambda it, _: f"Points: the crew {it.for_crew}, the monsters {points(it.for_monsters)}.",
}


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


def boats(view: View) -> list[Boat]:
    def boat(key: BoatId) -> Boat:
        stats = settings_of(view.level).boats[key]
        taken = sum(is_person(view.level, crew) for crew in passengers(view, key))
        return Boat(
            stats.name, stats.bay, Board(key) if key in waiting_in(view, stats.bay) else None, taken == stats.seats
        )

    return [boat(key) for key in settings_of(view.level).boats]


CLAUSES: Clauses = {
    Board: lambda it, view: f"board {boat_name(view.level, it.boat)}",
    Launch: lambda it, view: f"launch {boat_name(view.level, it.boat)}",
}
VERBS = {
    "board": Verb(_reader(Board), ("embark", "get in", "get aboard", "climb into")),
    "launch": Verb(_reader(Launch), ("take off", "lift off")),
}
