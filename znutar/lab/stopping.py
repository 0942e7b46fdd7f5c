"""Ctrl-C, `kill` and a closed terminal all end a run in the same way: with the games that it has played."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


class Stop:
    """Notes a signal for the run to act on. Only a game is ever broken off, so no total or file is left half done."""

    def __init__(self) -> None:
        self.signal: int | None = None
        self._may_break_off = False

    @contextmanager
    def listening(self) -> Iterator[None]:
        with ExitStack() as restore:
            for number in _SIGNALS:
                # A run under nohup is meant to outlive its terminal.
                if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                    restore.callback(signal.signal, number, signal.signal(number, self._hear))
            yield

    def _hear(self, number: int, frame: FrameType | None) -> None:
        self.signal = self.signal or number
        if self._may_break_off:
            self._may_break_off = False
            raise KeyboardInterrupt

    def unless_stopped(self, work: Callable[[], T]) -> T | None:
        try:
            try:
                self._may_break_off = True
                return None if self.signal else work()
            finally:
                self._may_break_off = False
        except KeyboardInterrupt:
            self.signal = self.signal or signal.SIGINT
            return None
