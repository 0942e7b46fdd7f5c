"""Runs the bots in a process of their own."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from game.decisions import Decision
from userinput.errors import InputError
from znutar.session import BotError, Consultation
from znutar.session.workers import Worker

T = TypeVar("T")


class Thinker(Worker):
    """Asks the bots without freezing the window. With `inline`, for tests, they answer at once in this process."""

    def __init__(self, *, inline: bool = False) -> None:
        super().__init__()
        self.inline = inline

    def start(self, job: Callable[[], T]) -> Future[T]:
        """Other work, for when no bot has a turn to play."""
        if not self.inline:
            return self.submit(job)
        answer: Future[T] = Future()
        answer.set_result(job())
        return answer

    def ask(self, consultation: Consultation) -> Future[Decision]:
        if consultation.requests and not self.inline:
            return self.submit(consultation.run)
        answer: Future[Decision] = Future()
        try:
            answer.set_result(consultation.run())
        except (BotError, InputError) as error:
            answer.set_exception(error)
        return answer
