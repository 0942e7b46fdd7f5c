"""The studies, on a level whose true win rate is known: one punch of two dice at one Egg, in a game of one turn."""

import csv
import os
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import CancelledError, Executor
from contextlib import nullcontext
from pathlib import Path

import pytest
from icepool import d6

from znutar.lab import cluster, runner

ONE_PUNCH = """
name = "<b>One</b> [red]punch$"
rules.max_turns = 1
monsters.egg.con = 7
effects = { kill9 = 1, none = 1 }
areas = { "=hold" = { name = "<script>$x^$" } }
crew.hand = { move = 0, dice = 2, con = 10, start = ["=hold"] }
weapons.club = { reach = "own", hits = "one", after = "keep", start = [] }
position = { first = "crew", crew = { hand = "=hold" }, monsters = [{ stage = "egg", area = "=hold" }] }
"""
BOTS = """
import os, signal
from game.decisions import Order, Orders

class Bot:
    def __init__(self, act): self.act, self.calls = act, 0
    def complete(self, view, draft, crew, dice):
        self.calls += 1
        print("chatter")
        return self.act(self, dice) or draft

def raising(): return Bot(lambda bot, dice: 1 / dice.below(2) and None)
def illegal(): return Bot(lambda bot, dice: Orders({"hand": Order(drop=True)}))
def interrupt(): os.kill(int(os.environ["MAIN"]), signal.SIGINT)
def interrupting(): return Bot(lambda bot, dice: bot.calls == 30 and interrupt())
"""


def truth(con):
    return float((2 @ d6).probability(">=", con))


def covers(found, value):
    return found["interval"][0] <= value <= found["interval"][1]


@pytest.fixture
def lab(znutar, monkeypatch, tmp_path):
    Path("level.toml").write_text(ONE_PUNCH)
    Path("test_bots.py").write_text(BOTS)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda command, *words: znutar(command, "--level", "level.toml", "--seed", 1, "--jobs", 1, *words)


def test_identical_sides_differ_by_nothing(znutar):
    found = znutar("compare", "monsters.adult.con=16", "--games", 6, "--jobs", 1, "--json").json
    assert (found["difference"], found["nearer"], found["a"]) == (0, None, found["b"])


def test_compare_covers_the_known_rates_and_names_the_nearer(lab):
    found = lab("compare", "monsters.egg.con=4", "--games", 400, "--json").json
    assert covers(found["a"], truth(7)) and covers(found["b"], truth(4)) and covers(found, truth(4) - truth(7))
    assert found["nearer"] == "a"
    assert "B is nearer" in lab("compare", "--set", "monsters.egg.con=4", "--games", 200, "--target", "90%").out
    assert "equally far" in lab("compare", "monsters.egg.con=8", "--games", 200).out


def test_compare_shows_each_pairing(lab):
    pairings = ["--pairing", "heuristic,random", "--pairing", "idle,random"]
    found = lab("compare", "monsters.egg.con=2", *pairings, "--games", 20, "--json").json
    assert [one["b"]["crew_win_rate"] for one in found["pairings"]] == [1, 0]


def test_draws_forces_each_pair_and_ranks_the_worst_first(lab):
    armed = ["--set", "weapons.club.start='=hold'", "--set", "position.known=all"]
    found = lab("draws", *armed, "--games", 60, "--json", "--csv", "rows.csv").json
    assert [(draw["effect"], draw["crew_win_rate"] == 1) for draw in found["draws"]] == [
        ("none", False),
        ("kill9", True),
    ]
    forced = {(row["setup"], row["effect_club"]) for row in csv.DictReader(Path("rows.csv").read_text().splitlines())}
    assert forced == {("dealt", "none"), ("dealt", "kill9"), ("club=none", "none"), ("club=kill9", "kill9")}


def test_sweep_plays_every_pair_of_values(lab):
    points = lab("sweep", "monsters.egg.con=2..14:12", "crew.hand.dice=2,14", "--games", 5, "--json").json["points"]
    rates = {tuple(point["set"].values()): point["crew_win_rate"] for point in points}
    assert rates == {(2, 2): 1, (2, 14): 1, (14, 2): 0, (14, 14): 1}


def test_tune_finds_the_known_setting_and_confirms_it_on_fresh_seeds(lab):
    found = lab("tune", "monsters.egg.con=3..12", "--target", 0.28, "--games", 300, "--json", "--csv", "rows.csv").json
    assert (found["best"]["set"], found["confirmed"]) == ({"monsters.egg.con": 9}, True)
    games = [int(row["game"]) for row in csv.DictReader(Path("rows.csv").read_text().splitlines())]
    assert max(games[:-300]) < min(games[-300:])


@pytest.mark.parametrize(
    "words",
    [["simulate"], ["compare", "think=2"], ["draws"], ["sweep", "think=1,2", "crew=idle"], ["tune", "think=1,2"]],
)
def test_a_report_is_one_page_in_which_names_stay_text(lab, words):
    run = lab(*words, "--games", 3, "--report", "report.html")
    page = Path("report.html").read_text()
    assert "<b>One</b> [red]punch$" in run.out
    assert "&lt;b&gt;One" in page and "<b>" not in page and "<script" not in page
    assert {source[:18] for source in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:image/svg+xml"}


def test_a_csv_cell_never_starts_a_formula(lab):
    level = ONE_PUNCH.partition("position")[0].replace('start = ["=hold"]', 'start = ["bunk"]')
    level += 'map.hatches = [["bunk", "=hold"]]\noutbreak = { mixes = [{ egg = 1 }], origins = ["=hold"] }'
    Path("level.toml").write_text(level.replace("areas = {", "areas = { bunk = {},"))
    lab("simulate", "--games", 1, "--csv", "rows.csv")
    assert ",'=hold," in Path("rows.csv").read_text()


@pytest.mark.parametrize(("bot", "cause"), [("raising", "ZeroDivisionError"), ("illegal", "nothing to drop")])
def test_a_broken_game_is_reported_with_its_seed_and_never_counted(lab, bot, cause):
    run = lab("simulate", "--crew", f"test_bots:{bot}", "--games", 12, "--json")
    found = run._replace(code=0).json
    assert (run.code, found["games"] + found["failed"], found["games"]) == (1, 12, sum(found["results"].values()))
    assert f"seed is {found['errors'][0]['seed']}" in run.err and cause in run.err


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_and_reports_the_finished_games(lab, jobs):
    code = "import os, znutar.cli; os.environ['MAIN'] = str(os.getpid()); znutar.cli.main()"
    words = [
        "simulate",
        "--level",
        "level.toml",
        "--crew",
        "test_bots:interrupting",
        "--games",
        "100000",
        "--jobs",
        jobs,
    ]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    run = subprocess.run(
        [sys.executable, "-c", code, *words, "--csv", "rows.csv"], env=environment, capture_output=True, text=True
    )
    finished = len(Path("rows.csv").read_text().splitlines()) - 1
    assert (run.returncode, "Traceback" in run.stderr) == (128 + signal.SIGINT, False)
    assert 0 < finished < 100000 and f"{finished} game" in run.stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["sweep", "monsters.egg.con=9..1"], "runs upwards"),
        (["sweep", "monsters.egg.con"], "write KEY=LOW..HIGH"),
        (["sweep", "monsters.egg.con=1..999999"], "limit of 400"),
        (["tune", "monsters.egg.cn=1,2"], "the nearest is 'con'"),
        (["compare", "crew=serch"], "cannot play the crew"),
        (["compare", "--pairing", "heuristic"], "CREW,MONSTERS"),
        (["compare", "--target", "most"], "give a win rate"),
        (["simulate", "--crew", "nowhere:bot"], "cannot be loaded"),
        (["simulate", "--report", "no/such/folder.html"], "does not exist"),
    ],
)
def test_bad_input_is_refused_before_any_game(lab, words, cause):
    run = lab(*words, "--csv", "rows.csv")
    assert (run.code, Path("rows.csv").exists()) == (2, False)
    assert cause in run.err


def test_a_cluster_gives_the_same_games(znutar, tmp_path):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    words = ["simulate", "--games", 12, "--seed", 3, "--json"]
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, local_directory=tmp_path, **loopback) as dask:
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


def test_a_scheduler_without_the_package_is_named(znutar, tmp_path, monkeypatch):
    from distributed import Client, LocalCluster

    def missing(*_):
        raise ModuleNotFoundError("No module named 'znutar'")

    monkeypatch.setattr(Client, "run_on_scheduler", missing)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, processes=False, protocol="tcp", local_directory=tmp_path, **loopback) as dask:
        run = znutar("simulate", "--scheduler", dask.scheduler_address)
    assert (run.code, "the scheduler needs this version" in run.err) == (2, True)


def test_a_comparison_of_bots_names_both(znutar):
    run = znutar("compare", "crew=idle", "--level", "skirmish", "--games", 1, "--jobs", 1, "--seed", 1)
    assert "GM in A, and idle crew against the heuristic GM in B" in run.out


def test_a_cluster_that_goes_away_is_named(znutar, monkeypatch):
    class Gone(Executor):
        def submit(self, *_):
            raise CancelledError

    monkeypatch.setattr(runner, "cluster", lambda address: nullcontext((Gone(), 1)))
    run = znutar("simulate", "--scheduler", "tcp://127.0.0.1:1")
    assert (run.code, "the cluster broke off the run" in run.err) == (2, True)
