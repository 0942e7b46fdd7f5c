"""What a rule module adds to the window beyond its `Panel`: `znutar.window.NAME.LOOK`, if there is one."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from game import catalogue
from game.engine.events import Event
from game.model import endings
from game.model.level import Level
from game.pieces import AreaId, CrewId
from game.view import View
from znutar.window.board import Board
from znutar.window.board.fixtures import Fixture
from znutar.window.widgets import Row

if TYPE_CHECKING:
    from znutar.session import Session
    from znutar.window.app import App, Scene
    from znutar.window.play.planners import Planner
    from znutar.window.play.table import Table
    from znutar.window.playback import Beat
    from znutar.window.screens.guide import Chapter


class Verdict(NamedTuple):
    """How a game ended, where the ending alone does not say. `rows` go in a card of the end screen."""

    headline: str
    """Empty keeps the usual one."""
    story: str
    rows: Sequence[Row]


class Look:
    """Each method's default leaves the window as it is."""

    def fixtures(self, view: View) -> Mapping[AreaId, Fixture]:
        return {}

    def wrecked(self, view: View) -> bool:
        """Whether the ship has blown up."""
        return False

    def draw_over(self, surface: pygame.Surface, board: Board, view: View) -> None:
        """What stays on the map in every frame."""

    def heading(self, view: View) -> str:
        """The banner during a playback, if this is no ordinary half-turn."""
        return ""

    def whereabouts(self, view: View) -> Mapping[CrewId, str]:
        """The crew who are alive but off the map."""
        return {}

    def beat(self, event: Event, view: View) -> "type[Beat[Any]] | None":
        return None

    def follow(self, view: View, event: Event) -> None:
        """Change `view` by one of the module's events, for a playback."""

    def planner(self, session: "Session") -> "Planner | None":
        return None

    def ask(self, app: "App", table: "Table") -> "Scene | None":
        """A scene that takes the answer to the open question, in place of the usual dialog."""
        return None

    def verdict(self, view: View) -> Verdict | None:
        return None

    def guide(self, level: Level, chapters: "list[Chapter]") -> "list[Chapter]":
        return chapters


def of(level: Level) -> list[Look]:
    return [companion.LOOK for companion in catalogue.companions(level, __package__)]


def furnish(board: Board, view: View) -> None:
    board.furnish({area: fixture for look in of(view.level) for area, fixture in look.fixtures(view).items()})


def wrecked(view: View) -> bool:
    return view.ending is endings.SELF_DESTRUCT or any(look.wrecked(view) for look in of(view.level))


def draw_over(surface: pygame.Surface, board: Board, view: View) -> None:
    for look in of(view.level):
        look.draw_over(surface, board, view)


def heading(view: View) -> str:
    return "".join(look.heading(view) for look in of(view.level))


def whereabouts(view: View) -> dict[CrewId, str]:
    return {crew: where for look in of(view.level) for crew, where in look.whereabouts(view).items()}


def verdict(view: View) -> Verdict | None:
    return next(filter(None, (look.verdict(view) for look in of(view.level))), None)
