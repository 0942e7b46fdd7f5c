"""The two sides' points."""

from typing import NamedTuple

from game.classic.log import is_person, log_of
from game.classic.options import options_of
from game.view import Ending, View


class Tally(NamedTuple):
    crew: int
    monsters: float

    @property
    def ending(self) -> Ending:
        if self.crew == self.monsters:
            return Ending.TIED_ON_POINTS
        return Ending.CREW_ON_POINTS if self.crew > self.monsters else Ending.MONSTERS_ON_POINTS


def tally(view: View) -> Tally | None:
    """None if the level counts no points. Until the end, it is what each side still stands to score."""
    points, log, level = options_of(view.level).points, log_of(view), view.level
    if points is None:
        return None
    crew = sum(level.crew[crew].con for crew in view.survivors() if is_person(level, crew))
    if view.last_number and not view.monsters:
        return Tally(crew, 0.0)
    return Tally(crew, points.wreck if log.blown_up or log.countdown else points.ship)
