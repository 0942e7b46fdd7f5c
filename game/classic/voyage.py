"""The voyage home. The boats sail one after another, in order of launch."""

from msgspec.structs import replace

from game.classic import events
from game.classic.chart import Battle, Fate, Step
from game.classic.log import Flight, enter_flight, is_person, log_of
from game.classic.options import BoatId, options_of
from game.pieces import CrewId, Side
from game.turn import Turn
from game.view import Question, View

COURSE = "course"
"""The topic of every choice on the voyage."""


def under_way(view: View) -> BoatId | None:
    """The first boat whose fate is still open."""
    return next((boat for boat, flight in log_of(view).flights.items() if flight.fate is None), None)


def sail(turn: Turn) -> None:
    """Go on until a choice must be made, or every boat has met its fate."""
    chart = options_of(turn.level).voyage
    while not turn.question and (boat := under_way(turn)) is not None:
        if chart:
            _take_step(turn, boat, chart[_flight(turn, boat).step])
        else:
            _end(turn, boat, Fate.HOME)


def steer(turn: Turn, choice: str) -> None:
    boat = under_way(turn)
    assert boat is not None
    number = _flight(turn, boat).step
    turn.tell(events.CourseChosen(boat, number, choice))
    _go_to(turn, boat, options_of(turn.level).voyage[number].choose[choice])


def _flight(view: View, boat: BoatId) -> Flight:
    return log_of(view).flights[boat]


def _pilot(view: View, boat: BoatId) -> CrewId | None:
    return next((crew for crew in _flight(view, boat).crew if is_person(view.level, crew)), None)


def _take_step(turn: Turn, boat: BoatId, step: Step) -> None:
    flight = _flight(turn, boat)
    die = turn.dice.die() if step.roll or step.battle else None
    turn.tell(events.VoyageStep(boat, flight.step, flight.crew, die))
    if step.disease:
        _sicken(turn, boat, step.disease)
    if die:
        _go_to(turn, boat, _fight(turn, boat, step.battle, die) if step.battle else step.roll[die - 1])
    pilot = _pilot(turn, boat)
    if pilot is None:
        _end(turn, boat, Fate.LOST)
    elif step.end:
        _end(turn, boat, step.end)
    elif step.choose:
        prompt = f"The {options_of(turn.level).boats[boat].name}: {step.text}"
        turn.question = Question(COURSE, Side.CREW, prompt, tuple(step.choose), pilot)


def _sicken(turn: Turn, boat: BoatId, dice: int) -> None:
    for crew in _flight(turn, boat).crew:
        faces, con = turn.dice.roll(dice), turn.level.crew[crew].con
        turn.tell(events.DiseaseRolled(boat, crew, faces, con))
        if sum(faces) >= con:
            _bury(turn, boat, crew)


def _fight(turn: Turn, boat: BoatId, battle: Battle, natives: int) -> int:
    """Returns the next step."""
    party = _flight(turn, boat).crew
    dice = sum(turn.level.crew[crew].dice for crew in party)
    fought = events.NativesFought(boat, turn.dice.roll(dice), turn.dice.roll(natives))
    turn.tell(fought)
    if party and not fought.won:
        _bury(turn, boat, turn.dice.pick(party))
    return battle.won if fought.won else battle.lost


def _bury(turn: Turn, boat: BoatId, dead: CrewId) -> None:
    flight = _flight(turn, boat)
    enter_flight(turn, boat, replace(flight, crew=tuple(crew for crew in flight.crew if crew != dead)))
    turn.tell(events.VoyagerDied(boat, dead))


def _go_to(turn: Turn, boat: BoatId, step: int) -> None:
    enter_flight(turn, boat, replace(_flight(turn, boat), step=step))


def _end(turn: Turn, boat: BoatId, fate: Fate) -> None:
    flight = _flight(turn, boat)
    enter_flight(turn, boat, replace(flight, crew=flight.crew if fate is Fate.HOME else (), fate=fate))
    turn.tell(events.VoyageEnded(boat, fate, flight.crew))
