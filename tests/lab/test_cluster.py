"""Runs on a Dask cluster of this machine's own."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from tests.support.lab import MAIN, ONE_PUNCH, ROOT, environment, has_rows, rows, wait_until
from znutar.lab import cluster

pytestmark = pytest.mark.timeout(300)  # Each test starts several Pythons, which is slow on Windows.
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}


@pytest.fixture
def dask(tmp_path, monkeypatch):
    """A scheduler with no workers."""
    monkeypatch.chdir(tmp_path)
    Path("level.toml").write_text(ONE_PUNCH)
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", local_directory=tmp_path, **LOOPBACK) as dask:
        yield dask


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start(command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def join(dask, start, tmp_path):
    """Starts a worker that runs the code in `root`."""

    def join(root=ROOT, folder=None):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", dask.scheduler_address, "--no-nanny"]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        before = set(dask.scheduler.workers)
        command += ["--local-directory", tmp_path]
        worker = start(command, env=environment(root), cwd=folder, stderr=subprocess.DEVNULL)
        wait_until(lambda: set(dask.scheduler.workers) - before or worker.poll() is not None)
        return worker

    return join


@pytest.fixture
def long_run(dask, start):
    def long_run():
        words = [
            "simulate",
            "--level",
            "level.toml",
            "--seed",
            "1",
            "--games",
            "100000000",
            "--csv",
            "rows.csv",
            "--json",
        ]
        run = start(
            [*MAIN, *words, "--scheduler", dask.scheduler_address], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        wait_until(lambda: has_rows("rows.csv") or run.poll() is not None)
        return run

    return long_run


@pytest.fixture
def cheating(tmp_path):
    """A copy of the code in which every die shows a one."""
    for package in ("ai", "game", "levels", "userinput", "znutar"):
        uncompiled = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, tmp_path / "copy" / package, ignore=uncompiled, copy_function=shutil.copyfile)
    with (tmp_path / "copy/game/chance.py").open("a") as file:
        file.write("Dice.roll = lambda self, dice: (1,) * dice\n")
    return tmp_path / "copy"


def ends_with_what_was_played(run, cause):
    out, err = run.communicate()
    assert (run.returncode, cause in err) == (2, True), err
    summary = json.loads(out)
    assert summary["interrupted"] and summary["games"] == len(rows("rows.csv")) > 0


def test_a_worker_with_other_code_is_refused_in_mid_run_and_at_the_start(znutar, dask, join, long_run, cheating):
    join()
    run = long_run()
    join(cheating)
    ends_with_what_was_played(run, "different code")
    played = rows("rows.csv")
    again = znutar("simulate", "--scheduler", dask.scheduler_address, "--csv", "rows.csv")
    assert (again.code, again.out, "different code" in again.err) == (2, "", True)
    assert rows("rows.csv") == played


def test_a_worker_too_old_to_check_its_code_plays_no_game(znutar, join, long_run, cheating):
    (cheating / "znutar/lab/cluster.py").write_text("")
    join()
    run = long_run()
    old = join(cheating)
    wait_until(lambda: old.poll() is not None or run.poll() is not None)
    run.terminate()
    run.communicate()
    there = rows("rows.csv")
    znutar("simulate", "--level", "level.toml", "--seed", 1, "--games", int(there[-1]["game"]) + 1, "--csv", "here.csv")
    here = rows("here.csv")
    assert there == [here[int(row["game"])] for row in there]


def test_a_worker_with_another_version_of_the_users_bot_is_refused(dask, join):
    for folder, mood in ((Path(), "calm"), (Path("there"), "wild")):
        folder.mkdir(exist_ok=True)
        (folder / "mine.py").write_text("from moods import MOOD\nfrom ai.crew import HeuristicCrew as make")
        (folder / "moods.py").write_text(f"MOOD = {mood!r}")
    join(folder="there")
    words = ["simulate", "--crew", "mine:make", "--games", "1", "--scheduler", dask.scheduler_address]
    run = subprocess.run([*MAIN, *words], capture_output=True, text=True)
    assert (run.returncode, "this version of the bot mine:make" in run.stderr) == (2, True)


def test_a_run_whose_last_worker_leaves_ends_with_what_was_played(join, long_run):
    worker = join()
    run = long_run()
    worker.kill()
    ends_with_what_was_played(run, "last worker has left")


def test_a_run_whose_scheduler_goes_away_ends_with_what_was_played(dask, join, long_run):
    join()
    run = long_run()
    dask.close()
    ends_with_what_was_played(run, "--scheduler")


def test_a_cluster_gives_the_same_games(znutar, tmp_path):
    words = ["simulate", "--games", 12, "--seed", 3, "--json"]
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, local_directory=tmp_path, **LOOPBACK) as dask:
        there = znutar(*words, "--scheduler", dask.scheduler_address, "--csv", "there.csv", "--keep", "kept").json
        assert dask.scheduler.n_tasks > 1
    assert there == znutar(*words, "--jobs", 1, "--csv", "here.csv").json
    assert Path("there.csv").read_text() == Path("here.csv").read_text()
    assert len(list(Path("kept").iterdir())) == 12


def test_a_scheduler_that_does_not_answer_is_named(znutar, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        run = znutar("simulate", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (run.code, "no Dask scheduler answers" in run.err) == (2, True)


def test_a_scheduler_without_the_package_is_named(znutar, dask, monkeypatch):
    def missing(*_):
        raise ModuleNotFoundError("No module named 'znutar'")

    monkeypatch.setattr(Client, "run_on_scheduler", missing)
    dask.scale(1)
    dask.wait_for_workers(1)
    run = znutar("simulate", "--scheduler", dask.scheduler_address)
    assert (run.code, "the scheduler needs this version" in run.err) == (2, True)
