"""Playing many games on one core, many cores or a cluster, with the same results in the same order."""

import multiprocessing
import os
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from functools import partial
from typing import Self, TypeAlias

from znutar.lab.cluster import Cluster, ClusterError, connected
from znutar.lab.games import Record, Setup, play_game
from znutar.lab.stopping import Stop
from znutar.session.workers import worker_pool

Round: TypeAlias = tuple[Record, ...]
"""One game under each setup of a study. They share a seed, so they are paired."""

_BATCH_SECONDS = 0.2
_MAX_BATCH = 100
_POLL_SECONDS = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_round(setups: Sequence[Setup], game: int, keep: bool) -> Round:
    return tuple(play_game(setup, game, keep) for setup in setups)


def _play_batch(setups: Sequence[Setup], games: range, keep: bool) -> tuple[list[Round], float]:
    began = time.perf_counter()
    rounds = [_play_round(setups, game, keep) for game in games]
    return rounds, time.perf_counter() - began


class Runner(ExitStack):
    """A context that owns the workers. A cluster's workers must have the same code as this process for `bots`."""

    def __init__(self, stop: Stop, jobs: int = 1, scheduler: str | None = None, bots: Iterable[str] = ()) -> None:
        super().__init__()
        self.stop = stop
        self.breakdown: str | None = None
        """Why the workers could not go on."""
        self._jobs = jobs
        self._scheduler = scheduler
        self._bots = tuple(bots)
        self._executor: Executor | None = None

    def __enter__(self) -> Self:
        if self._scheduler:
            cluster = self.enter_context(connected(self._scheduler, self._bots))
            self._executor, self._jobs = cluster, cluster.threads
        elif self._jobs > 1:
            self._executor = worker_pool(self._jobs)
            self.callback(self._stop_workers, self._executor, set(multiprocessing.active_children()))
        return self

    @property
    def interrupted(self) -> bool:
        return bool(self.stop.signal or self.breakdown)

    @staticmethod
    def _stop_workers(executor: Executor, others: set[multiprocessing.process.BaseProcess]) -> None:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        executor.shutdown()

    def rounds(self, setups: Sequence[Setup], games: range, keep: bool = False) -> Iterator[Round]:
        """Each game under every setup, in order. Once the run is interrupted, only those that were finished."""
        return self._farmed(self._executor, setups, games, keep) if self._executor else self._here(setups, games, keep)

    def _here(self, setups: Sequence[Setup], games: range, keep: bool) -> Iterator[Round]:
        for game in games:
            played = self.stop.unless_stopped(partial(_play_round, setups, game, keep))
            if played is None:
                return
            yield played

    def _farmed(
        self, executor: Executor, setups: Sequence[Setup], games: range, keep: bool
    ) -> Generator[Round, None, None]:
        """Only a few batches are in flight, so that memory does not grow with the number of games."""
        flying: deque[Future[tuple[list[Round], float]]] = deque()
        size = 1
        try:
            while (games or flying) and not self.interrupted:
                while games and len(flying) < 4 * self._jobs:
                    size = min(size, max(1, len(games) // (2 * self._jobs)))
                    flying.append(executor.submit(_play_batch, setups, games[:size], keep))
                    games = games[size:]
                if wait([flying[0]], _POLL_SECONDS).done:
                    rounds, seconds = flying.popleft().result()
                    size = max(1, min(_MAX_BATCH, int(len(rounds) * _BATCH_SECONDS / max(seconds, 1e-6))))
                    yield from rounds
                elif isinstance(executor, Cluster):
                    executor.check_workers()
        except BrokenProcessPool:
            self.breakdown = "a worker process died; run with --jobs 1 to see why"
        except ClusterError as error:
            self.breakdown = str(error)
        except Exception as error:
            # A cluster that goes away does so with any of a dozen errors, most of them Dask's own.
            if not self._scheduler:
                raise
            self.breakdown = f"--scheduler: the cluster broke off the run: {error!r}"
        for batch in flying:
            if batch.done() and not (batch.cancelled() or batch.exception()):
                yield from batch.result()[0]
