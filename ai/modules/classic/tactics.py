"""The bots' tactics for the boxed game."""

from collections.abc import Sequence

from ai.modules.classic.discovery import discover
from ai.modules.classic.escape import abandon_ship
from ai.modules.classic.voyage import best_course
from ai.tactics import Assessment, Tactics
from game.decisions import Action, Orders
from game.modules.classic import discovery, robot
from game.modules.classic.boats import Board, Launch
from game.modules.classic.settings import settings_of
from game.modules.classic.state import state_of
from game.modules.classic.voyage import COURSE
from game.pieces import AreaId, CrewId
from game.view import Question, View


class ClassicTactics(Tactics):
    def answer(self, view: View, question: Question) -> str | None:
        return best_course(view) if question.topic == COURSE else None

    def urgent_orders(self, position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        view = position.view
        if view.phase == discovery.PHASE:
            return discover(position, draft, crew)
        if crew and self.has_last_resort(view):
            return abandon_ship(position, draft, crew)
        return draft

    def has_last_resort(self, view: View) -> bool:
        settings = settings_of(view.level)
        return bool(settings.boats or settings.countdown or settings.points)

    def leaves_the_fight(self, action: Action) -> bool:
        return isinstance(action, Board | Launch)

    def exits(self, view: View) -> Sequence[AreaId]:
        return [boat.bay for key, boat in settings_of(view.level).boats.items() if key not in state_of(view).flights]

    def decoys(self, view: View) -> Sequence[CrewId]:
        return robot.among(view.level, list(view.crew)) if settings_of(view.level).robot else ()
