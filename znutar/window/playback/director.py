"""What lasts from one playback to the next: the real clock, and whatever is limited by it."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic, TypeVar

from game.engine.events import Event
from znutar.storage.settings import Settings
from znutar.window.board import Board
from znutar.window.playback.beat import Beat
from znutar.window.playback.bubble import Bubble
from znutar.window.playback.fight_panel import FightPanel, Moment
from znutar.window.playback.follower import Follower
from znutar.window.toolkit.sound import Sounds

T = TypeVar("T")

_BRIEF = 0.35
"""Seconds. Whatever came and went faster than this could do so more than three times a second."""
# A flash may come at the very end of one beat and the very start of the next, so they are kept further apart.
_BETWEEN_FLASHES = 0.5


class _Held(Generic[T]):
    """Something on show that may be changed only once in a while, however often a change is offered."""

    def __init__(self, value: T) -> None:
        self.value, self._since = value, -inf

    def offer(self, value: T, now: float) -> None:
        if value != self.value and now - self._since >= _BRIEF:
            self.value, self._since = value, now


class Director:
    """A screen keeps one, and calls `update` in every frame. All its seconds are real ones, whatever the speed."""

    def __init__(self, board: Board, sounds: Sounds, settings: Callable[[], Settings]) -> None:
        self.board, self.sounds, self.settings = board, sounds, settings
        self.follower = Follower(board)
        self.panel = FightPanel()
        self.bubble = Bubble(board)
        self.caption = _Held("")
        self.clock = 0.0
        self._glimpse: _Held[Moment | None] = _Held(None)
        self._last_flash = -inf

    @property
    def busy(self) -> bool:
        return self.board.camera.moving

    def update(self, seconds: float, *, resting: bool) -> None:
        """It is `resting` when nothing more is about to be shown, and then the player has his own view back."""
        self.clock += seconds
        self.bubble.update(seconds)
        if resting:
            self.rest()
        self.board.camera.update(seconds)

    def rest(self) -> None:
        self.follower.let_go(self.settings())
        self.clear()

    def clear(self) -> None:
        """So that the next playback does not open on what the last one showed."""
        self.panel, self.caption, self._glimpse = FightPanel(), _Held(""), _Held(None)

    def look_ahead(self, coming: Sequence[tuple[Beat[Event], float]]) -> None:
        """The first of the `coming` beats is about to begin. Each is given with its length."""
        self.follower.follow(coming, self.clock, self.settings())

    def allow_flash(self) -> bool:
        """For a beat that begins now."""
        if self.settings().reduced_motion or self.clock - self._last_flash < _BETWEEN_FLASHES:
            return False
        self._last_flash = self.clock
        return True

    def show_fight(self, moment: Moment | None, length: float, seconds: float) -> None:
        """Of beats that are too brief to follow, the panel gets only a still now and then, with the dice down."""
        if moment and length < _BRIEF / 2:
            if moment.share >= moment.beat.lands:
                self._glimpse.offer(moment._replace(share=1.0), self.clock)
            moment = self._glimpse.value
        elif moment:
            self._glimpse.value = moment
        self.panel.show(moment, seconds)
