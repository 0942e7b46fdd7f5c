"""The voyage home. The boats sail one after another, in order of launch."""

from msgspec.structs import replace

from game.engine.working_state import WorkingState
from game.modules.classic import events
from game.modules.classic.settings import Battle, BoatId, Fate, Step, settings_of
from game.modules.classic.state import Flight, is_person, set_flight, state_of
from game.pieces import CrewId, Side
from game.view import Question, View

COURSE = "course"
"""The topic of every choice on the voyage."""


def under_way(view: View) -> BoatId | None:
    """The first boat whose fate is still open."""
    return next((boat for boat, flight in state_of(view).flights.items() if flight.fate is None), None)


def sail(game: WorkingState) -> None:
    """Go on until a choice must be made, or every boat has met its fate."""
    chart = settings_of(game.level).voyage
    while not game.question and (boat := under_way(game)) is not None:
        if chart:
            _take_step(game, boat, chart[_flight(game, boat).step])
        else:
            _end(game, boat, Fate.HOME)


def steer(game: WorkingState, choice: str) -> None:
    boat = under_way(game)
    assert boat is not None
    number = _flight(game, boat).step
    game.tell(events.CourseChosen(boat, number, choice))
    _go_to(game, boat, settings_of(game.level).voyage[number].choose[choice])


def _flight(view: View, boat: BoatId) -> Flight:
    return state_of(view).flights[boat]


def _pilot(view: View, boat: BoatId) -> CrewId | None:
    return next((crew for crew in _flight(view, boat).crew if is_person(view.level, crew)), None)


def _take_step(game: WorkingState, boat: BoatId, step: Step) -> None:
    flight = _flight(game, boat)
    die = game.dice.die() if step.roll or step.battle else None
    game.tell(events.VoyageStep(boat, flight.step, flight.crew, die))
    if step.disease:
        _sicken(game, boat, step.disease)
    if die:
        _go_to(game, boat, _fight(game, boat, step.battle, die) if step.battle else step.roll[die - 1])
    pilot = _pilot(game, boat)
    if pilot is None:
        _end(game, boat, Fate.LOST)
    elif step.end:
        _end(game, boat, step.end)
    elif step.choose:
        prompt = f"The {settings_of(game.level).boats[boat].name}: {step.text}"
        game.question = Question(COURSE, Side.CREW, prompt, tuple(step.choose), pilot)


def _sicken(game: WorkingState, boat: BoatId, dice: int) -> None:
    for crew in _flight(game, boat).crew:
        faces, con = game.dice.roll(dice), game.level.crew[crew].con
        game.tell(events.DiseaseRolled(boat, crew, faces, con))
        if sum(faces) >= con:
            _bury(game, boat, crew)


def _fight(game: WorkingState, boat: BoatId, battle: Battle, natives: int) -> int:
    """Returns the next step."""
    party = _flight(game, boat).crew
    dice = sum(game.level.crew[crew].dice for crew in party)
    fought = events.NativesFought(boat, game.dice.roll(dice), game.dice.roll(natives))
    game.tell(fought)
    if party and not fought.won:
        _bury(game, boat, game.dice.pick(party))
    return battle.won if fought.won else battle.lost


def _bury(game: WorkingState, boat: BoatId, dead: CrewId) -> None:
    flight = _flight(game, boat)
    set_flight(game, boat, replace(flight, crew=tuple(crew for crew in flight.crew if crew != dead)))
    game.tell(events.VoyagerDied(boat, dead))


def _go_to(game: WorkingState, boat: BoatId, step: int) -> None:
    set_flight(game, boat, replace(_flight(game, boat), step=step))


def _end(game: WorkingState, boat: BoatId, fate: Fate) -> None:
    flight = _flight(game, boat)
    set_flight(game, boat, replace(flight, crew=flight.crew if fate is Fate.HOME else (), fate=fate))
    game.tell(events.VoyageEnded(boat, fate, flight.crew))
