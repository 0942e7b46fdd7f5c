"""What a rule module can add to the play screen."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from game.decisions import Answer
from game.pieces import CrewId
from game.view import View
from znutar.planning import Planner
from znutar.window.board.additions import Additions
from znutar.window.playback.beat import PlaybackExtension
from znutar.window.toolkit.app import App, Scene


class PlayExtension(PlaybackExtension):
    def heading(self, view: View) -> str:
        """The banner during a playback, if this is no ordinary half-turn."""
        return ""

    def whereabouts(self, view: View) -> Mapping[CrewId, str]:
        """The crew who are alive but off the map."""
        return {}

    def planner(self, view: View) -> type[Planner] | None:
        """In place of the usual one."""
        return None

    def ask(self, app: App, view: View, answer: Callable[[Answer], None]) -> Scene | None:
        """A scene that takes the answer to the open question, in place of the usual dialog."""
        return None


PlayAdditions: TypeAlias = Additions[PlayExtension]
