"""How a game with boats, points or a countdown to the self-destruct comes to its end."""

from typing import NamedTuple

from msgspec.structs import replace

from game.decisions import Order, SelfDestruct
from game.engine.events import SelfDestructed
from game.engine.phases import Automatic, Phase
from game.engine.working_state import WorkingState
from game.model.endings import ALL_DEAD, CREW_DEAD, MONSTERS_DEAD, SELF_DESTRUCT, Ending, Result
from game.modules.classic import voyage
from game.modules.classic.events import BoatRecalled, CountdownBegan, CountdownTicked, PointsCounted, ShipBlewUp
from game.modules.classic.settings import Fate, settings_of
from game.modules.classic.state import is_person, set_flight, state_of, update
from game.pieces import CrewId, Side
from game.rules.ending import LastSideStanding
from game.rules.objectives import unless_ward_died
from game.rules.orders import Plan
from game.rules.whole_turn import kill_all_crew, living_with_order
from game.view import Question, View

CREW_ON_POINTS = Ending("crew_on_points", Result.CREW, "The crew win on points!")
MONSTERS_ON_POINTS = Ending("monsters_on_points", Result.MONSTERS, "The monsters win on points!")
TIED_ON_POINTS = Ending("tied_on_points", Result.DRAW, "The points are level. It is a draw.")
ON_POINTS = CREW_ON_POINTS, MONSTERS_ON_POINTS, TIED_ON_POINTS


def countdown_refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    if isinstance(order.action, SelfDestruct) and state_of(plan.view).countdown is not None:
        return "the self-destruct is already counting down"
    return None


def count_down(game: WorkingState) -> None:
    left = state_of(game).countdown
    if left is not None:
        left -= 1
        game.tell(CountdownTicked(left))
    elif volunteers := living_with_order(game, SelfDestruct):
        left = settings_of(game.level).countdown
        game.tell(CountdownBegan(volunteers[0], left) if left else SelfDestructed(volunteers[0]))
    if left == 0:
        blow_up(game)
    elif left:
        update(game, countdown=left)


def blow_up(game: WorkingState) -> None:
    game.tell(ShipBlewUp(tuple(game.crew)))
    kill_all_crew(game)
    update(game, countdown=None, blown_up=True, seated={})


class SidePoints(NamedTuple):
    crew: int
    monsters: float

    @property
    def ending(self) -> Ending:
        if self.crew == self.monsters:
            return TIED_ON_POINTS
        return CREW_ON_POINTS if self.crew > self.monsters else MONSTERS_ON_POINTS


def side_points(view: View) -> SidePoints | None:
    """None if the level counts no points. Until the end, it is what each side still stands to score."""
    points, state, level = settings_of(view.level).points, state_of(view), view.level
    if points is None:
        return None
    crew = sum(level.crew[crew].con for crew in view.survivors() if is_person(level, crew))
    if view.last_number and view.is_wiped_out(Side.MONSTERS):
        return SidePoints(crew, 0.0)
    return SidePoints(crew, points.wreck if state.blown_up or state.countdown else points.ship)


class AbandonShip(LastSideStanding):
    """The fight for the ship may be lost, and the game go on."""

    endings = (*LastSideStanding.endings, *ON_POINTS)

    def goal(self, view: View, side: Side) -> str:
        if side is Side.CREW and settings_of(view.level).boats:
            kill = "Or kill" if view.level.objective.offers_a_win else "Kill"
            return f"{kill} every monster, or get as many of the crew home in the boats as you can."
        return super().goal(view, side)

    def after_deaths(self, game: WorkingState) -> Ending | Phase | None:
        if game.is_wiped_out(Side.MONSTERS):
            _stand_down(game)
            return _on_points(game, MONSTERS_DEAD if game.survivors() or game.crew_to_come() else ALL_DEAD)
        return VOYAGE if game.is_wiped_out(Side.CREW) or state_of(game).blown_up else None


def _stand_down(game: WorkingState) -> None:
    """The ship is safe, so the self-destruct is switched off and the boats turn back."""
    update(game, countdown=None)
    for boat, flight in state_of(game).flights.items():
        set_flight(game, boat, replace(flight, fate=Fate.HOME))
        game.tell(BoatRecalled(boat, flight.crew))


def _abandon_ship(game: WorkingState) -> None:
    game.orders = {}
    if state_of(game).countdown:  # Nobody is left who could stop it.
        blow_up(game)
    _sail_on(game)


def _resume(game: WorkingState, question: Question, choice: str) -> None:
    voyage.steer(game, choice)
    _sail_on(game)


def _sail_on(game: WorkingState) -> None:
    voyage.sail(game)
    if not game.question:
        game.end(unless_ward_died(game, _on_points(game, SELF_DESTRUCT if state_of(game).blown_up else CREW_DEAD)))


def _on_points(game: WorkingState, ending: Ending) -> Ending:
    """A fight to the last keeps its plain `ending`, as long as the points agree with it."""
    if points := side_points(game):
        game.tell(PointsCounted(*points))
        fled = state_of(game).flights and game.monsters
        if fled or points.ending.result is not ending.result:
            ending = points.ending
    return ending


VOYAGE = Automatic(name="voyage", run=_abandon_ship, resume=_resume)
