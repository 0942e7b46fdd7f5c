"""The boxed game in the window: boats, the countdown, the discovery and the voyage home."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame

from game.decisions import Answer
from game.engine.events import Event
from game.model.level import Level
from game.modules.classic.settings import settings_of
from game.modules.classic.state import state_of
from game.pieces import AreaId, CrewId
from game.view import View
from znutar.modules.classic.planning import planners, position
from znutar.modules.classic.window import beats, guide, on_map, result, voyage
from znutar.planning import Planner
from znutar.window.board import Board
from znutar.window.board.view import Fixture
from znutar.window.playback import Beat
from znutar.window.screens.extension import Verdict, WindowExtension
from znutar.window.screens.guide import Chapter
from znutar.window.toolkit.app import App, Scene


class ClassicExtension(WindowExtension):
    def fixtures(self, view: View) -> Mapping[AreaId, Fixture]:
        return on_map.berths(view)

    def wrecked(self, view: View) -> bool:
        return state_of(view).blown_up

    def draw_over(self, surface: pygame.Surface, board: Board, view: View) -> None:
        on_map.draw_countdown(surface, board, view)
        voyage.draw_choice(surface, board.camera.viewport, view)

    def heading(self, view: View) -> str:
        return "The voyage home" if voyage.has_begun(view) else "Discovery" * planners.is_discovery(view)

    def whereabouts(self, view: View) -> Mapping[CrewId, str]:
        boats, flights = settings_of(view.level).boats, state_of(view).flights
        return {crew: f"Left in the {boats[boat].name}" for boat, flight in flights.items() for crew in flight.crew}

    def beat(self, event: Event, view: View) -> type[Beat[Any]] | None:
        return beats.kind_of(event, view)

    def follow(self, view: View, event: Event) -> None:
        position.follow(view, event)

    def planner(self, view: View) -> type[Planner] | None:
        return planners.planner_for(view)

    def ask(self, app: App, view: View, answer: Callable[[Answer], None]) -> Scene | None:
        return voyage.CourseScene(app, view, answer) if planners.awaits_choice(view) else None

    def verdict(self, view: View) -> Verdict | None:
        return result.verdict(view)

    def guide(self, level: Level, chapters: list[Chapter]) -> list[Chapter]:
        return guide.amended(level, chapters)
