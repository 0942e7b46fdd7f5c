"""However a run ends, what it played is kept, and no process is left behind."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support.lab import MAIN, ONE_PUNCH, environment, has_rows, rows, wait_until

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals, terminals or limits")
RUN = [*MAIN, "simulate", "--level", "level.toml", "--seed", "1", "--csv", "rows.csv"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a program in a process group of its own."""
    monkeypatch.chdir(tmp_path)
    Path("level.toml").write_text(ONE_PUNCH)
    started = []

    def start(*command, **options):
        started.append(subprocess.Popen(command, start_new_session=True, env=environment(), **PIPES | options))
        return started[-1]

    yield start
    for process in started:
        with process, suppress(ProcessLookupError, PermissionError):
            process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)


def endless(start, *words, **options):
    run = start(*RUN, "--games", "100000000", *words, **options)
    wait_until(lambda: has_rows("rows.csv"))
    return run


def kill_and_outlive_its_children(parent):
    children = psutil.Process(parent.pid).children()
    assert children
    parent.kill()
    parent.communicate()  # The children hold its pipes open for as long as they live.


@posix_only
@pytest.mark.parametrize(
    ("name", "jobs", "send"), [("SIGTERM", "1", "kill"), ("SIGTERM", "2", "killpg"), ("SIGHUP", "2", "killpg")]
)
def test_a_signal_keeps_the_rows_and_the_summary(start, name, jobs, send):
    run = endless(start, "--jobs", jobs, "--json")
    getattr(os, send)(run.pid, getattr(signal, name))
    out, err = run.communicate()
    assert (run.returncode, err) == (
        128 + getattr(signal, name),
        "Interrupted: these are the games that had finished.\n",
    )
    assert json.loads(out)["games"] == len(rows("rows.csv"))


@posix_only
def test_a_closed_terminal_keeps_the_report(start):
    ours, theirs = os.openpty()
    run = endless(start, "--jobs", "1", "--report", "report.html", stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.close(ours)
    run.send_signal(signal.SIGHUP)
    assert run.wait() == 128 + signal.SIGHUP
    assert f"{len(rows('rows.csv')):,} games" in Path("report.html").read_text()


@posix_only
def test_a_run_under_nohup_goes_on(start):
    run = endless(start, "--jobs", "1", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    run.send_signal(signal.SIGHUP)
    run.terminate()
    run.communicate()
    assert run.returncode == 128 + signal.SIGTERM


def test_a_run_that_is_killed_outright_leaves_its_rows_and_no_workers(start):
    kill_and_outlive_its_children(endless(start, "--jobs", "2"))
    played = rows("rows.csv")
    assert [row["game"] for row in played] == [str(game) for game in range(len(played))]
    assert played[-1]["error"] == ""


def test_the_windows_thinker_dies_with_the_window(start):
    code = """
from game.pieces import Side
from znutar.session.bots import BotRequest, Consultation
from znutar.window.toolkit.thinker import Thinker

thinker = Thinker()
thinker.ask(Consultation(None, Side.CREW, None, (BotRequest("idle", 1, (), None),))).exception()
input("asked\\n")
"""
    window = start(sys.executable, "-c", code, stdin=subprocess.PIPE)
    assert window.stdout.readline() == "asked\n"
    kill_and_outlive_its_children(window)


def test_a_worker_that_dies_leaves_the_summary(start):
    run = endless(start, "--jobs", "2", "--json")
    children = psutil.Process(run.pid).children(recursive=True)
    next(child for child in children if "spawn_main" in str(child.cmdline())).kill()
    out, err = run.communicate()
    assert (run.returncode, "a worker process died" in err, "Traceback" in err) == (2, True, False)
    assert json.loads(out)["games"] == len(rows("rows.csv"))


@pytest.mark.parametrize("words", [["--json"], ["--report", "report.html"]])
def test_a_closed_pipe_loses_no_file(start, words):
    reading, writing = os.pipe()
    os.close(reading)
    run = start(*RUN, "--games", "5", "--jobs", "1", *words, stdout=writing)
    os.close(writing)
    assert (run.communicate()[1], run.returncode, len(rows("rows.csv"))) == ("", 0, 5)
    assert Path("report.html").exists() == ("--report" in words)


@posix_only
def test_files_that_cannot_grow_lose_neither_the_summary_nor_the_rows_so_far(start):
    import resource

    words = ["--games", "40", "--jobs", "1", "--keep", "kept", "--json"]
    run = start(*RUN, *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1700, 1700)))
    out, err = run.communicate()
    played = rows("rows.csv")
    assert (run.returncode, json.loads(out)["games"], played[-1]["error"]) == (2, 40, "")
    assert f"--csv wrote nothing from game {len(played)} on" in err and "--keep wrote nothing from game 0 on" in err
    assert list(Path("kept").iterdir()) == []
