"""The two sides' points."""

from typing import NamedTuple

from game.model.endings import Ending, Result
from game.modules.classic.settings import settings_of
from game.modules.classic.state import is_person, state_of
from game.view import View

CREW_ON_POINTS = Ending("crew_on_points", Result.CREW, "The crew win on points!")
MONSTERS_ON_POINTS = Ending("monsters_on_points", Result.MONSTERS, "The monsters win on points!")
TIED_ON_POINTS = Ending("tied_on_points", Result.DRAW, "The points are level. It is a draw.")
ON_POINTS = CREW_ON_POINTS, MONSTERS_ON_POINTS, TIED_ON_POINTS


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
    if view.last_number and not view.monsters:
        return SidePoints(crew, 0.0)
    return SidePoints(crew, points.wreck if state.blown_up or state.countdown else points.ship)
