"""Other processes, for the bots and the odds. They never outlive the one that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

T = TypeVar("T")
_MOST_ON_WINDOWS = 61
"""Windows can wait on only so many handles at once."""


class Worker:
    """One process, started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._pid: Future[int] = Future()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(job)
        self.close()
        self._pool = worker_pool(1)
        self._pid = self._pool.submit(os.getpid)
        return self._pool.submit(job)

    @property
    def has_started(self) -> bool:
        """Until it has, `close` must wait for it."""
        return self._pid.done()

    def close(self) -> None:
        """Stop, even in the middle of a long job."""
        if self._pool:
            with suppress(BrokenExecutor, OSError):
                os.kill(self._pid.result(), signal.SIGTERM)
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def worker_pool(size: int) -> ProcessPoolExecutor:
    size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
    with _hang_ups_held():
        return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_follow_parent)


@contextmanager
def _hang_ups_held() -> Iterator[None]:
    """A pool starts Python's resource tracker, which inherits this. Killed by a hang-up, it would print tracebacks."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    """A parent that is killed outright gets no chance to stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
