"""The boxed game in the window: boats, the countdown, the discovery and the voyage home."""

from collections.abc import Mapping
from typing import Any

import pygame

from game.engine.events import Event
from game.model.level import Level
from game.modules.classic.settings import settings_of
from game.modules.classic.state import state_of
from game.pieces import AreaId, CrewId
from game.view import View
from znutar.session import Session
from znutar.window.app import App, Scene
from znutar.window.board import Board
from znutar.window.board.fixtures import Fixture
from znutar.window.classic import beats, clock, craft, following, guide, planners, result, voyage
from znutar.window.looks import Look, Verdict
from znutar.window.play.planners import Planner
from znutar.window.play.table import Table
from znutar.window.playback import Beat
from znutar.window.screens.guide import Chapter


class ClassicLook(Look):
    def fixtures(self, view: View) -> Mapping[AreaId, Fixture]:
        return craft.berths(view)

    def wrecked(self, view: View) -> bool:
        return state_of(view).blown_up

    def draw_over(self, surface: pygame.Surface, board: Board, view: View) -> None:
        clock.draw(surface, board, view)
        voyage.draw_choice(surface, board.camera.viewport, view)

    def heading(self, view: View) -> str:
        return "The voyage home" if voyage.has_begun(view) else "Discovery" * planners.is_discovery(view)

    def whereabouts(self, view: View) -> Mapping[CrewId, str]:
        boats, flights = settings_of(view.level).boats, state_of(view).flights
        return {crew: f"Left in the {boats[boat].name}" for boat, flight in flights.items() for crew in flight.crew}

    def beat(self, event: Event, view: View) -> type[Beat[Any]] | None:
        return beats.kind_of(event, view)

    def follow(self, view: View, event: Event) -> None:
        following.follow(view, event)

    def planner(self, session: Session) -> Planner | None:
        return planners.planner_for(session)

    def ask(self, app: App, table: Table) -> Scene | None:
        return voyage.CourseScene(app, table) if voyage.awaits_choice(table.session.view) else None

    def verdict(self, view: View) -> Verdict | None:
        return result.verdict(view)

    def guide(self, level: Level, chapters: list[Chapter]) -> list[Chapter]:
        return guide.amended(level, chapters)


LOOK = ClassicLook()
