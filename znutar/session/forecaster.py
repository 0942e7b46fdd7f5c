"""The odds that people see. For a window, which must not wait, they are worked out in other processes."""

import logging
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

import ai
from game.chance import Dice
from game.decisions import Answer, Attacks, Orders
from game.forecast import odds
from game.pieces import Side
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.session.loop import ADVISER
from znutar.session.workers import Worker

Q = TypeVar("Q")
T = TypeVar("T")

_KEPT = 256
_BLINK = 0.1
"""Seconds. Most figures are final within this, and nothing rougher need be shown first."""
_RESTART = 0.7
"""About the seconds that a new process costs. A job that nobody wants any more may run on for that long."""
_log = logging.getLogger(__name__)
_ROUGH_TOLERANCE = 0.12
_ANSWERER = ai.make(ADVISER, Side.CREW)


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
        self._wanted: list[_Job] = []
        self._running: dict[bool, tuple[_Job, Future[object]]] = {}
        self._slow_from = 0.0

    def estimate(self, work: Callable[[View, Q, bool], T], view: View, question: Q) -> Estimate[T] | None:
        """The best so far of `work(view, question, rough)`. All three must pickle, and `view` must never change."""
        key = work, id(view), repr(question)
        job = self._jobs[key] = self._jobs.pop(key, _Job(partial(work, view, question)))
        if len(self._jobs) > _KEPT:
            del self._jobs[next(iter(self._jobs))]
        if self._inline:
            job.found = job.found or Estimate(job.run(False), False)
        elif job not in self._wanted:
            self._wanted.append(job)
            self._start(rough=False)
        return job.found

    def drop_requests(self) -> None:
        """The screen has changed. Only what is asked for from now on is started, in the order of asking."""
        self._wanted.clear()

    @property
    def imminent(self) -> bool:
        """Whether a final figure has only just been started on, and may well be here in a frame or two."""
        return False in self._running and time.monotonic() < self._slow_from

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
            elif not rough and job not in self._wanted and overdue:
                self._workers[rough].close()
                job.started.remove(rough)
                del self._running[rough]
        self._start(rough=False)
        if False in self._running and not self.imminent:
            self._start(rough=True)

    def _start(self, *, rough: bool) -> None:
        due = (job for job in self._wanted if rough not in job.started and not (rough and job.found))
        if rough not in self._running and (job := next(due, None)):
            job.started.add(rough)
            self._running[rough] = job, self._workers[rough].submit(partial(job.run, rough))
            if not rough:
                self._slow_from = time.monotonic() + _BLINK

    def close(self) -> None:
        for worker in self._workers.values():
            worker.close()


def advised_answer(view: View) -> Answer:
    answer = _ANSWERER.complete(view, Answer(), (), Dice.seeded("answer"))
    assert isinstance(answer, Answer)
    return answer


def plan_odds(view: View, draft: Orders | Attacks, rough: bool = False) -> odds.PlanOdds:
    return odds.odds(view, draft, advised_answer, _ROUGH_TOLERANCE if rough else odds.TOLERANCE)


def assumption(view: View) -> str:
    """What the odds take for granted, if anything."""
    players = {view.owners[crew] for crew in view.crew}
    asked = [
        topic
        for topic in rulebook_of(view.level).topics
        if not all(view.standing_answer(topic, one) for one in players)
    ]
    return " ".join(
        f"Under `{topic}: ask`, the odds assume that each question is answered as the AI would." for topic in asked
    )
