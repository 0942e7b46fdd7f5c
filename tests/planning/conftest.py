from concurrent.futures import Future
from itertools import cycle

import pytest

from znutar.session import forecaster


class HeldWorker:
    """It does a job only when the test says so."""

    has_started = True

    def __init__(self):
        self.jobs, self.stopped = [], 0

    def close(self):
        self.stopped += 1

    def submit(self, job):
        self.jobs.append((job, answer := Future()))
        return answer

    def finish(self):
        job, answer = self.jobs[-1]
        answer.set_result(job())


@pytest.fixture
def slow(monkeypatch):
    """A forecaster, and its workers for final and for rough figures."""
    workers = [HeldWorker(), HeldWorker()]
    monkeypatch.setattr(forecaster, "Worker", cycle(workers).__next__)
    monkeypatch.setattr(forecaster, "_BLINK", -1)
    monkeypatch.setattr(forecaster, "_RESTART", float("inf"))
    return forecaster.Forecaster(), *workers
