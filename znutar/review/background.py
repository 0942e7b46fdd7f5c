"""A review for a window that must not wait. The curve comes at once, and the rest a half at a time."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from znutar.review import curve
from znutar.review.halves import Half, Shares, weighed, with_best
from znutar.review.headlines import headline
from znutar.session import RunningGame
from znutar.text.presenter import Presenter

_SLICE = 0.008
"""The seconds of each frame that may go on the curve."""
_log = logging.getLogger(__name__)


class Reviewer:
    """`start` runs a job somewhere else. A half goes by its place in the history."""

    def __init__(self, game: RunningGame, start: Callable[[Callable[[], Half]], Future[Half]], think: float) -> None:
        self.history, self.views = tuple(game.history), curve.views_of(game)
        self.chances: list[float] = []
        self.halves: dict[int, Half] = {}
        self.searched: set[int] = set()
        self.turning_points: list[int] = []
        self.failed = False
        self._start, self._think = start, think
        self._running: tuple[int, Future[Half]] | None = None

    @property
    def has_curve(self) -> bool:
        return len(self.chances) == len(self.views)

    @property
    def shares(self) -> Shares | None:
        """Once every half has been weighed."""
        return Shares.of(list(self.halves.values())) if len(self.halves) == len(self.views) - 1 else None

    @property
    def done(self) -> bool:
        return self.has_curve and (self.failed or len(self.searched) == len(self.views) - 1)

    @property
    def has_news(self) -> bool:
        """Whether `update` has anything to do."""
        return self._running[1].done() if self._running else not self.done

    def headline(self, presenter: Presenter, place: int) -> str:
        swing, half = self.chances[place] - self.chances[place - 1], self.halves.get(place)
        return headline(presenter, self.views[place - 1], self.history[place], swing, half.decision if half else 0.0)

    def update(self, wanted: int | None = None) -> None:
        """It never waits. `wanted` is a half that is on show, which goes first."""
        if not self.has_curve:
            self._draw_on()
        elif self.has_news:
            self._collect()
            if not self.done:
                self._begin(wanted)

    def _draw_on(self) -> None:
        until = time.monotonic() + _SLICE
        while not self.has_curve and time.monotonic() < until:
            self.chances.append(curve.chance(self.views[len(self.chances)]))
        if self.has_curve:
            self.turning_points = curve.turning_points(self.chances)

    def _collect(self) -> None:
        if not self._running:
            return
        (place, answer), self._running = self._running, None
        if error := answer.exception():
            _log.warning("This game could not be reviewed: %s", error)
            self.failed = True
            return
        if place in self.halves:
            self.searched.add(place)
        half = self.halves[place] = answer.result()
        self.chances[place - 1 : place + 1] = half.before, half.after
        self.turning_points = curve.turning_points(self.chances)

    def _begin(self, wanted: int | None) -> None:
        """The turning points in full, then the luck of the other halves, and last their better plans."""
        rest = [place for place in curve.by_swing(self.chances) if place not in self.searched]
        urgent = [place for place in (wanted, *self.turning_points) if place and place in rest]
        place = min(urgent or rest, key=lambda it: (it != wanted, it in self.halves))
        asked = self.views[place - 1], self.history[place], self._think
        job = partial(with_best, *asked, self.halves[place]) if place in self.halves else partial(weighed, *asked)
        self._running = place, self._start(job)
