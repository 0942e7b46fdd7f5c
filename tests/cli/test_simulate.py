import os
import subprocess
import sys

from tests.support.lab import ROOT, rows


def test_the_summary_agrees_with_the_rows(znutar):
    summary = znutar("simulate", "--games", 12, "--seed", 5, "--jobs", 1, "--csv", "games.csv", "--json").json
    games = rows("games.csv")
    assert [row["game"] for row in games] == [str(game) for game in range(12)]
    assert summary["results"] == {
        result: [row["result"] for row in games].count(result) for result in summary["results"]
    }
    assert list(summary["results"]) == ["crew", "monsters", "draw", "unfinished"]
    assert summary["interval"][0] < summary["crew_win_rate"] == summary["results"]["crew"] / 12 < summary["interval"][1]
    assert summary["mean_turns"] == sum(int(row["turns"]) for row in games) / 12
    assert sum(column.startswith("effect_") for column in games[0]) == 12


def test_a_game_is_the_same_whatever_the_jobs_the_run_or_the_hash_seed(znutar, tmp_path):
    znutar("simulate", "--games", 8, "--seed", 5, "--jobs", 1, "--csv", "here.csv")
    for hash_seed, jobs in (("1", "1"), ("2", "2")):
        command = [sys.executable, ROOT / "main.py", "simulate", "--games", "6", "--seed", "5", "--jobs", jobs]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        subprocess.run([*command, "--csv", "there.csv"], check=True, env=environment, capture_output=True)
        assert rows("there.csv") == rows("here.csv")[:6]


def test_one_game_of_a_run_can_be_kept_as_a_save(znutar):
    znutar("simulate", "--games", 4, "--seed", 5, "--jobs", 1, "--csv", "all.csv")
    znutar("simulate", "--game", 3, "--seed", 5, "--csv", "one.csv", "--keep", "kept games")
    (row,) = rows("one.csv")
    position = znutar("show", "kept games/game-3.json", "--json").json
    assert row == rows("all.csv")[3]
    assert (position["result"], position["turn"]) == (row["result"], int(row["turns"]))


def test_the_text_summary_gives_the_rate_with_its_interval(znutar):
    run = znutar("simulate", "--games", 3, "--jobs", 1, "--crew", "idle", "--monsters", "random")
    assert "The crew win 0.0% (0.0% to 56.1%)" in run.out
    assert run.err == ""


def test_simulate_never_loads_pygame_and_help_loads_no_rules():
    code = "import sys, znutar.cli as c\ntry: c.main(sys.argv[2:])\nfinally: assert sys.argv[1] not in sys.modules"
    for words in (["pygame", "simulate", "--games", "1"], ["game", "--help"]):
        assert subprocess.run([sys.executable, "-c", code, *words], cwd=ROOT, capture_output=True).returncode == 0


def test_a_level_with_an_objective_has_the_chances_of_only_its_first_games_judged(znutar, monkeypatch):
    monkeypatch.setattr("znutar.lab.games._PLAYED_OUT_STORIES", 1)
    run = "simulate", "--level", "stowaways", "--seed", 1, "--jobs", 1
    story = znutar(*run, "--games", 3, "--csv", "games.csv", "--json").json["story"]
    assert (story["won_games"], story["weapons"]["pistol"]["used"]) == (1, 1)
    assert [row["lead_changes"] != "" for row in rows("games.csv")] == [True, False, False]
    assert znutar(*run, "--games", 4, "--csv", "games.csv", "--resume", "--json").json["games"] == 4
    assert "lead changes" not in znutar(*run, "--game", 2, "--report", "one.html").out
