"""How a game with boats, a countdown or points comes to its end."""

from msgspec.structs import replace

from game.classic import countdown, voyage
from game.classic.chart import Fate
from game.classic.events import BoatRecalled, PointsCounted
from game.classic.log import enter, enter_flight, log_of
from game.classic.points import tally
from game.phases import Automatic
from game.turn import Turn
from game.view import Ending, Question


def referee(turn: Turn) -> str | None:
    if not turn.monsters:
        _stand_down(turn)
        _end(turn, Ending.MONSTERS_DEAD if turn.survivors() else Ending.ALL_DEAD)
        return None
    return None if turn.crew else VOYAGE.name


def _stand_down(turn: Turn) -> None:
    """The ship is safe, so the self-destruct is switched off and the boats turn back."""
    enter(turn, countdown=None)
    for boat, flight in log_of(turn).flights.items():
        enter_flight(turn, boat, replace(flight, fate=Fate.HOME))
        turn.tell(BoatRecalled(boat, flight.crew))


def _abandon_ship(turn: Turn) -> None:
    turn.orders = {}
    if log_of(turn).countdown:  # Nobody is left who could stop it.
        countdown.blow_up(turn)
    _sail_on(turn)


def _resume(turn: Turn, question: Question, choice: str) -> None:
    voyage.steer(turn, choice)
    _sail_on(turn)


def _sail_on(turn: Turn) -> None:
    voyage.sail(turn)
    if not turn.question:
        _end(turn, Ending.SELF_DESTRUCT if log_of(turn).blown_up else Ending.CREW_DEAD)


def _end(turn: Turn, ending: Ending) -> None:
    """A fight to the last keeps its plain `ending`, as long as the points agree with it."""
    if points := tally(turn):
        turn.tell(PointsCounted(*points))
        fled = log_of(turn).flights and turn.monsters
        if fled or points.ending.result is not ending.result:
            ending = points.ending
    turn.end(ending)


VOYAGE = Automatic(name="voyage", run=_abandon_ship, resume=_resume)
