"""The studies, on a level whose true win rate is known: one punch of two dice at one Egg, in a game of one turn."""

import csv
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from icepool import d6

import levels
from tests.support.lab import ONE_PUNCH, environment, rows

BOTS = """
from game.decisions import Order, Orders

class Bot:
    def __init__(self, act): self.act, self.calls = act, 0
    def complete(self, view, draft, crew, dice):
        self.calls += 1
        print("chatter")
        return self.act(self, dice) or draft

def raising(): return Bot(lambda bot, dice: 1 / dice.below(2) and None)
def illegal(): return Bot(lambda bot, dice: Orders({"hand": Order(drop=True)}))
"""
# The run sends Ctrl-C to itself: on Windows, another process can send it only to a whole console.
INTERRUPTED_RUN = """
import signal
import znutar.cli
from znutar.lab.outputs import Outputs

def add_and_interrupt(outputs, record, label, add=Outputs.add):
    add(outputs, record, label)
    if record.game == 29:
        signal.raise_signal(signal.SIGINT)

Outputs.add = add_and_interrupt
znutar.cli.main()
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
    assert (found["outcome"], found["nearer"]) == ("differs", "a")
    assert "B is nearer" in lab("compare", "--set", "monsters.egg.con=4", "--games", 200, "--target", "90%").out
    assert "do not show which is nearer" in lab("compare", "monsters.egg.con=8", "--games", 200, "--target", "50%").out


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
    forced = {(row["setup"], row["effect_club"]) for row in rows("rows.csv")}
    assert forced == {("dealt", "none"), ("dealt", "kill9"), ("club=none", "none"), ("club=kill9", "kill9")}


def test_sweep_plays_every_pair_of_values(lab):
    points = lab("sweep", "monsters.egg.con=2..14:12", "crew.hand.dice=2,14", "--games", 5, "--json").json["points"]
    rates = {tuple(point["set"].values()): point["crew_win_rate"] for point in points}
    assert rates == {(2, 2): 1, (2, 14): 1, (14, 2): 0, (14, 14): 1}


def test_tune_finds_the_known_setting_and_confirms_it_on_fresh_seeds(lab):
    wanted = ["--target", 0.28, "--tolerance", 10]
    found = lab("tune", "monsters.egg.con=3..12", *wanted, "--games", 300, "--json", "--csv", "rows.csv").json
    assert (found["best"]["set"], found["confirmed"]) == ({"monsters.egg.con": 9}, True)
    games = [int(row["game"]) for row in rows("rows.csv")]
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
    words = ["simulate", "--level", "level.toml", "--games", "100000", "--jobs", jobs, "--csv", "rows.csv"]
    command = [sys.executable, "-c", INTERRUPTED_RUN, *words]
    run = subprocess.run(command, env=environment(), capture_output=True, encoding="utf-8")
    finished = len(rows("rows.csv"))
    assert (run.returncode, "Traceback" in run.stderr) == (128 + signal.SIGINT, False)
    assert 30 <= finished < 100000 and f"{finished} games" in run.stdout.replace(",", "")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["sweep", "monsters.egg.con=9..1"], "runs upwards"),
        (["sweep", "monsters.egg.con"], "write KEY=LOW..HIGH"),
        (["sweep", "monsters.egg.con=1..999999"], "limit of 400"),
        (["sweep", "outbreak.mixes=[{egg=1}],[{egg=2}"], "brackets do not match"),
        (["sweep", "think=1,,2"], "a value is missing"),
        (["sweep", "players=1,two"], "whole number"),
        (["simulate", "--players", "8"], "1 to 7 players"),
        (["simulate", "--precision", "0.02"], "percentage points"),
        (["tune", "think=1,2", "--tolerance", "nan"], "percentage points"),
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


def test_a_comparison_of_bots_names_both(znutar):
    run = znutar("compare", "crew=idle", "--level", "skirmish", "--games", 1, "--jobs", 1, "--seed", 1)
    assert "GM in A, and idle crew against the heuristic GM in B" in run.out


def test_compare_pairs_a_copy_of_a_level_that_lacks_its_first_weapon(znutar):
    lines = (levels.layers.BUILT_IN / "skirmish.toml").read_text(encoding="utf-8").splitlines()
    Path("copy.toml").write_text("\n".join(it for it in lines if not it.startswith("pistol")), encoding="utf-8")
    words = "--level", "skirmish", "--games", 3, "--seed", 1, "--jobs", 1, "--csv", "pairs.csv"
    assert znutar("compare", "level=copy.toml", *words).code == 0
    rows = list(csv.DictReader(Path("pairs.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 6
    assert len({(row["game"], row["effect_beamer"], row["effect_knife"]) for row in rows}) == 3
