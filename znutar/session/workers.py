"""Other processes for the bots to think in. They never outlive the one that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager


def worker_pool(size: int) -> ProcessPoolExecutor:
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
