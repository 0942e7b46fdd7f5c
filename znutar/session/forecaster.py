"""Odds for a window that must not wait: asked for now, worked out in other processes, and found ready later."""

import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from game.view import View
from znutar.session.workers import Worker

Q = TypeVar("Q")
T = TypeVar("T")

_KEPT = 256
_BLINK = 0.1
"""Seconds. Most figures are final within this, and nothing rougher need be shown first."""
_RESTART = 0.7
"""About the seconds that a new process costs. A job that nobody wants any more may run on for that long."""
_log = logging.getLogger(__name__)


class Estimate(NamedTuple, Generic[T]):
    value: T
    rough: bool


@dataclass(eq=False)
class _Job:
    run: Callable[[bool], object]
    """It holds the View, so no other View can take the id that is in this job's key."""
    found: Estimate[Any] | None = None
    started: set[bool] = field(default_factory=set)


class Forecaster:
    """Rough and final figures have a process each, so a long run for an old plan never delays a new plan's first."""

    def __init__(self, *, inline: bool = False) -> None:
        self.arrivals = 0
        """It rises whenever there is something new to show."""
        self._inline, self._workers = inline, {rough: Worker() for rough in (False, True)}
        self._jobs: dict[Hashable, _Job] = {}
        self._wanted: dict[_Job, bool] = {}
        """In the order of starting, each with whether a rough figure will do."""
        self._running: dict[bool, tuple[_Job, Future[object]]] = {}
        self._slow_from = 0.0

    def estimate(
        self,
        work: Callable[[View, Q, bool], T],
        view: View,
        question: Q,
        *,
        rough: bool = False,
        urgent: bool = False,
    ) -> Estimate[T] | None:
        """The best so far of `work(view, question, rough)`. All three must pickle, and `view` must never change.

        With `rough`, no final figure is worked out. An `urgent` one goes to the head of the queue.
        """
        key = work, id(view), repr(question)
        job = self._jobs[key] = self._jobs.pop(key, _Job(partial(work, view, question)))
        if len(self._jobs) > _KEPT:
            del self._jobs[next(iter(self._jobs))]
        if self._inline:
            if not job.found or job.found.rough > rough:
                job.found = Estimate(job.run(rough), rough)
        else:
            wanted = {job: rough and self._wanted.get(job, True)}
            self._wanted = wanted | self._wanted | wanted if urgent else self._wanted | wanted
            self._start(rough=False)
        return job.found

    def drop_requests(self) -> None:
        """The screen has changed. Only what is asked for from now on is started, in the order of asking."""
        self._wanted.clear()

    @property
    def imminent(self) -> bool:
        """Whether a final figure has only just been started on, and may well be here in a frame or two."""
        return False in self._running and time.monotonic() < self._slow_from

    @property
    def working(self) -> bool:
        """Whether any figure that has been asked for is still to come."""
        return bool(self._running or self._due(rough=True))

    def update(self) -> None:
        """Take in what is finished, and start what is next. It never waits."""
        overdue = time.monotonic() > self._slow_from + _RESTART and self._workers[False].has_started
        for rough, (job, answer) in list(self._running.items()):
            if answer.done():
                del self._running[rough]
                if error := answer.exception():
                    _log.warning("The odds of this plan could not be worked out: %s", error)
                elif not (rough and job.found):
                    job.found = Estimate(answer.result(), rough)
                    self.arrivals += 1
            elif not rough and self._wanted.get(job, True) and overdue:
                self._workers[rough].close()
                job.started.remove(rough)
                del self._running[rough]
        self._start(rough=False)
        if not self.imminent:
            self._start(rough=True)

    def _due(self, *, rough: bool) -> _Job | None:
        fresh = (job for job in self._wanted if rough not in job.started)
        return next((job for job in fresh if not (job.found if rough else self._wanted[job])), None)

    def _start(self, *, rough: bool) -> None:
        if rough not in self._running and (job := self._due(rough=rough)):
            job.started.add(rough)
            self._running[rough] = job, self._workers[rough].submit(partial(job.run, rough))
            if not rough:
                self._slow_from = time.monotonic() + _BLINK

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()
