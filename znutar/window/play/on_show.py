"""What the parts of the play screen may read of it."""

from collections.abc import Hashable
from typing import Protocol

from game.pieces import Side
from game.view import View
from znutar.planning import Marks, Planner
from znutar.window.board import Board
from znutar.window.play.controller import Controller
from znutar.window.playback import Playback


class OnShow(Protocol):
    controller: Controller
    board: Board
    playback: Playback | None
    events_shown: int
    shows_likely_moves: bool

    @property
    def view(self) -> View: ...
    @property
    def kills_before(self) -> int: ...
    @property
    def planner(self) -> Planner | None: ...
    @property
    def moment(self) -> Hashable: ...
    @property
    def marks(self) -> Marks: ...
    @property
    def acting_side(self) -> Side | None: ...
