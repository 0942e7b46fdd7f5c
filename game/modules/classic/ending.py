"""How a game with boats, a countdown or points comes to its end."""

from msgspec.structs import replace

from game.engine.phases import Automatic, Phase
from game.engine.working_state import WorkingState
from game.model.endings import ALL_DEAD, CREW_DEAD, MONSTERS_DEAD, SELF_DESTRUCT, Ending
from game.modules.classic import countdown, voyage
from game.modules.classic.events import BoatRecalled, PointsCounted
from game.modules.classic.points import ON_POINTS, side_points
from game.modules.classic.settings import settings_of
from game.modules.classic.state import set_flight, state_of, update
from game.modules.classic.voyage_steps import Fate
from game.pieces import Side
from game.rules.ending import LastSideStanding
from game.view import Question, View


class AbandonShip(LastSideStanding):
    """The fight for the ship may be lost, and the game go on."""

    endings = (*LastSideStanding.endings, *ON_POINTS)

    def goal(self, view: View, side: Side) -> str:
        if side is Side.CREW and settings_of(view.level).boats:
            return "Kill every monster, or get as many of the crew home in the boats as you can."
        return super().goal(view, side)

    def after_deaths(self, game: WorkingState) -> Ending | Phase | None:
        if not game.monsters:
            _stand_down(game)
            return _on_points(game, MONSTERS_DEAD if game.survivors() else ALL_DEAD)
        return None if game.crew else VOYAGE


def _stand_down(game: WorkingState) -> None:
    """The ship is safe, so the self-destruct is switched off and the boats turn back."""
    update(game, countdown=None)
    for boat, flight in state_of(game).flights.items():
        set_flight(game, boat, replace(flight, fate=Fate.HOME))
        game.tell(BoatRecalled(boat, flight.crew))


def _abandon_ship(game: WorkingState) -> None:
    game.orders = {}
    if state_of(game).countdown:  # Nobody is left who could stop it.
        countdown.blow_up(game)
    _sail_on(game)


def _resume(game: WorkingState, question: Question, choice: str) -> None:
    voyage.steer(game, choice)
    _sail_on(game)


def _sail_on(game: WorkingState) -> None:
    voyage.sail(game)
    if not game.question:
        game.end(_on_points(game, SELF_DESTRUCT if state_of(game).blown_up else CREW_DEAD))


def _on_points(game: WorkingState, ending: Ending) -> Ending:
    """A fight to the last keeps its plain `ending`, as long as the points agree with it."""
    if points := side_points(game):
        game.tell(PointsCounted(*points))
        fled = state_of(game).flights and game.monsters
        if fled or points.ending.result is not ending.result:
            ending = points.ending
    return ending


VOYAGE = Automatic(name="voyage", run=_abandon_ship, resume=_resume)
