"""Runs the bots in another process, since a thread would take frames from the window."""

import contextlib
import os
import signal
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from game.decisions import Decision
from userinput.errors import InputError
from znutar.session import BotError, Consultation
from znutar.session.workers import worker_pool


class Thinker:
    """`inline` answers at once, in this process, for tests."""

    def __init__(self, *, inline: bool = False) -> None:
        self._inline = inline
        self._pool: ProcessPoolExecutor | None = None
        self._worker: Future[int] = Future()

    def ask(self, consultation: Consultation) -> Future[Decision]:
        if self._inline or not consultation.requests:
            answer: Future[Decision] = Future()
            try:
                answer.set_result(consultation.run())
            except (BotError, InputError) as error:
                answer.set_exception(error)
            return answer
        try:
            return self._started().submit(consultation.run)
        except BrokenExecutor:
            self.close()
            return self._started().submit(consultation.run)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = worker_pool(1)
            self._worker = self._pool.submit(os.getpid)
        return self._pool

    def close(self) -> None:
        """Stop, even in the middle of a long thought. The next question starts a new process."""
        if self._pool:
            with contextlib.suppress(BrokenExecutor, OSError):
                os.kill(self._worker.result(), signal.SIGTERM)
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
