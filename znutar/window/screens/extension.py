"""All that a rule module can add to the window: to the board, playback and play screen, and to these screens."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from game.model.level import Level
from game.view import View
from znutar.planning.rows import Row
from znutar.review.background import Reviewer
from znutar.session import Session
from znutar.window.board.additions import Additions
from znutar.window.play.extension import PlayExtension
from znutar.window.screens.guide import Chapter
from znutar.window.toolkit.app import App
from znutar.window.toolkit.thinker import Thinker


class Verdict(NamedTuple):
    """How a game ended, where the ending alone does not say. `rows` go in a card of the end screen."""

    headline: str
    """Empty keeps the usual one."""
    story: str
    rows: Sequence[Row]


class WindowExtension(PlayExtension):
    def verdict(self, view: View) -> Verdict | None:
        return None

    def guide(self, level: Level, chapters: list[Chapter]) -> list[Chapter]:
        """The rules on F1, amended."""
        return chapters


LevelAdditions: TypeAlias = Additions[WindowExtension]
AdditionsOf: TypeAlias = Callable[[Level], LevelAdditions]


class GameWindow(App):
    """The window, with the means to show a game of any level."""

    def __init__(
        self, additions_of: AdditionsOf, size: tuple[int, int] | None = None, thinker: Thinker | None = None
    ) -> None:
        super().__init__(size, thinker)
        self.additions_of = additions_of
        self.review_think = 1.0
        self.begin_game: Callable[[Session], object] = lambda session: None
        """Plays a new game in place of whatever is on the title screen."""

    def reviewer(self, session: Session) -> Reviewer:
        return Reviewer(session, self.thinker.start, self.review_think)
