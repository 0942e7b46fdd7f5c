"""Playing many games on one core, many cores or a cluster, with the same results in the same order."""

import multiprocessing
import os
import signal
import time
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack
from types import FrameType, TracebackType
from typing import Self, TypeAlias

from levels import InputError
from znutar.lab.cluster import cluster
from znutar.lab.games import Record, Setup, play_game

Round: TypeAlias = tuple[Record, ...]
"""One game under each setup of a study. They share a seed, so they are paired."""

_BATCH_SECONDS = 0.2
_MAX_BATCH = 100
_POLL_SECONDS = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _play_batch(setups: Sequence[Setup], games: range, keep: bool) -> tuple[list[Round], float]:
    began = time.perf_counter()
    rounds = [tuple(play_game(setup, game, keep) for setup in setups) for game in games]
    return rounds, time.perf_counter() - began


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Runner:
    """A context that owns the workers. Within it, Ctrl-C stops the games and sets `interrupted`."""

    def __init__(self, jobs: int = 1, scheduler: str | None = None) -> None:
        self.interrupted = False
        self._jobs = jobs
        self._scheduler = scheduler
        self._executor: Executor | None = None
        self._playing_here = False
        self._exit = ExitStack()

    def __enter__(self) -> Self:
        if self._scheduler:
            self._executor, self._jobs = self._exit.enter_context(cluster(self._scheduler))
        elif self._jobs > 1:
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._jobs, context, initializer=_ignore_interrupts)
            self._exit.callback(self._stop_workers, self._executor, set(multiprocessing.active_children()))
        self._exit.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, self._interrupt))
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._exit.close()

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        # Only a game is ever broken off, so that no tally or file is left half updated.
        self.interrupted = True
        if self._playing_here:
            raise KeyboardInterrupt

    @staticmethod
    def _stop_workers(executor: Executor, others: set[multiprocessing.process.BaseProcess]) -> None:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        executor.shutdown()

    def rounds(self, setups: Sequence[Setup], games: range, keep: bool = False) -> Iterator[Round]:
        """Each game under every setup, in order. After Ctrl-C, only those that were finished."""
        return self._farmed(self._executor, setups, games, keep) if self._executor else self._here(setups, games, keep)

    def _here(self, setups: Sequence[Setup], games: range, keep: bool) -> Iterator[Round]:
        for game in games:
            try:
                self._playing_here = True
                if self.interrupted:
                    return
                (played,), _ = _play_batch(setups, range(game, game + 1), keep)
            except KeyboardInterrupt:
                return
            finally:
                self._playing_here = False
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
                if wait([flying[0]], _POLL_SECONDS).done and not self.interrupted:
                    rounds, seconds = flying.popleft().result()
                    size = max(1, min(_MAX_BATCH, int(len(rounds) * _BATCH_SECONDS / max(seconds, 1e-6))))
                    yield from rounds
        except BrokenProcessPool:
            if not self.interrupted:
                raise InputError("a worker process died; run with --jobs 1 to see why") from None
        except Exception as error:
            # A cluster that goes away does so with any of a dozen errors, most of them Dask's own.
            if not self._scheduler:
                raise
            if not self.interrupted:
                raise InputError(f"--scheduler: the cluster broke off the run: {error!r}") from None
        for batch in flying:
            if batch.done() and not (batch.cancelled() or batch.exception()):
                yield from batch.result()[0]
