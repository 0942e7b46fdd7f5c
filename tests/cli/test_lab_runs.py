"""What every lab command shares: its set-up, the command that repeats it, `--precision` and `--resume`."""

import csv
import html
import shlex
from pathlib import Path

import pytest

from tests.support.lab import ONE_PUNCH, rows
from znutar import __version__
from znutar.lab import runner

STUDIES = [
    ["simulate"],
    ["compare", "monsters.egg={con = 6}", "--target", "40%"],
    ["draws"],
    ["sweep", "monsters.egg={con=6..7}", "crew=idle,easy"],
    ["tune", "monsters.egg.con=5..8", "--tolerance", "9"],
    ["league", "--crew", "idle,easy", "--monsters", "random"],
]
each_study = pytest.mark.parametrize("words", STUDIES, ids=lambda words: words[0])
NAME = 'name="Bob\'s $HOME; Zoë"'
posix_only = pytest.mark.skipif("os.name == 'nt'", reason="it reads the command as a POSIX shell does")


@pytest.fixture
def lab(znutar):
    Path("my level.toml").write_text(ONE_PUNCH)
    return lambda command, *words: znutar(command, "--level", "my level.toml", "--jobs", 1, "--seed", 1, *words)


@pytest.fixture
def played(monkeypatch):
    games, play = [], runner.play_game
    monkeypatch.setattr(runner, "play_game", lambda setup, game, keep: games.append(game) or play(setup, game, keep))
    return games


@posix_only
@each_study
def test_the_command_in_the_json_gives_the_same_figures(znutar, words):
    Path("my level.toml").write_text(ONE_PUNCH)
    options = ["--level", "my level.toml", "--set", NAME, "--think", 0.5, "--games", 8]
    found = znutar(*words, *options, "--jobs", 1, "--json").json
    assert (found["setup"]["set"], found["setup"]["think"], found["setup"]["version"]) == ([NAME], 0.5, __version__)
    assert znutar(*shlex.split(found["command"])[1:], "--jobs", 1, "--json").json == found


@posix_only
def test_a_rows_command_plays_its_game(lab, znutar):
    lab("draws", "--set", NAME, "--games", 2, "--csv", "all.csv")
    for row in rows("all.csv"):
        znutar(*shlex.split(row["command"])[1:], "--csv", "one.csv")
        columns = ("game", "seed", "result", "effect_club", "set", "command")
        assert [rows("one.csv")[0][column] for column in columns] == [row[column] for column in columns]


def test_a_changed_game_is_labelled_so_in_every_output(znutar):
    words = ["simulate", "--system", "stress", "--set", "monsters.adult.con=14", "--players", 3, "--seed", 2]
    words += ["--games", 4, "--jobs", 1]
    text, found = znutar(*words, "--report", "page.html", "--csv", "rows.csv").out, znutar(*words, "--json").json
    for shown in (text, html.unescape(Path("page.html").read_text())):
        assert "The Znutar, stress system, with monsters.adult.con=14" in shown
        assert found["command"] in shown and "When a game is decided" in Path("page.html").read_text()
    bots = {"crew": "heuristic", "monsters": "heuristic", "think": 1, "players": 3, "version": __version__}
    level = {"level": "znutar", "system": "stress", "set": ["monsters.adult.con=14"], "sheets": []}
    assert found["setup"] == level | bots
    games = rows("rows.csv")
    assert (games[0]["system"], games[0]["players"], list(found["crowns"]["by_seat"])) == ("stress", "3", list("123"))
    assert found["story"]["lead_changes"] == sum(int(row["lead_changes"]) for row in games) / 4
    assert [bool(row["crowned"]) for row in games] == [row["result"] == "crew" for row in games]


def test_a_sweep_of_bots_does_not_claim_one_for_all(lab):
    out = lab("sweep", "crew=easy,idle", "--games", 1).out
    assert "crew easy or idle" in out and "easy crew" not in out


def test_a_sweep_takes_lists_of_tables(znutar):
    words = ["sweep", "outbreak.mixes=[{egg=1}],[{baby=1..2}]", "--games", 1, "--jobs", 1, "--csv", "rows.csv"]
    points = znutar(*words, "--json").json["points"]
    assert [point["set"]["outbreak.mixes"] for point in points] == [[{"egg": 1}], [{"baby": 1}], [{"baby": 2}]]
    assert [row["mix"] for row in rows("rows.csv")] == ["1 egg", "1 baby", "2 babies"]


def test_a_few_games_confirm_nothing(lab):
    found = lab("tune", "monsters.egg.con=7,8", "--target", "50%", "--games", 20, "--json").json
    assert (found["confirmed"], found["outcome"]) == (False, "unknown")


def test_tune_for_an_even_game_counts_a_game_that_nobody_wins_for_neither_side(lab):
    """The monsters cannot win here, so the game is even only when the crew cannot either."""
    found = lab("tune", "monsters.egg.con=7,13", "--games", 60, "--json").json
    assert (found["best"]["set"], found["confirmed"]) == ({"monsters.egg.con": 13}, True)


@each_study
def test_precision_stops_early_and_says_if_it_could_not(lab, words, played):
    assert lab(*words, "--precision", 15, "--games", 10**6, "--json").json["precision"]["reached"]
    assert len(played) < 500
    assert not lab(*words, "--precision", 1, "--games", 5, "--json").json["precision"]["reached"]


def test_precision_stops_at_the_first_look_that_meets_it_whatever_the_jobs(lab):
    def width(*words):
        low, high = lab("simulate", *words, "--json").json["interval"]
        return high - low

    found = lab("simulate", "--precision", 8, "--json", "--csv", "one.csv").json
    assert width("--games", found["games"]) <= 0.16 < width("--games", found["games"] - 10)
    assert lab("simulate", "--precision", 8, "--json", "--csv", "two.csv", "--jobs", 2).json == found
    assert rows("one.csv") == rows("two.csv")


@each_study
def test_a_run_resumed_from_any_cut_is_the_unbroken_run(lab, words, played):
    words = [*words, "--games", 4, "--json", "--csv", "rows.csv"]
    found, whole, total = lab(*words).json, Path("rows.csv").read_bytes(), len(played)
    for cut in (0, 10, whole.index(b"\n") + 2, len(whole) // 2, len(whole) - 5, len(whole) - 1, len(whole)):
        Path("rows.csv").write_bytes(whole[:cut])
        played.clear()
        assert (lab(*words, "--resume").json, Path("rows.csv").read_bytes()) == (found, whole)
        assert len(played) < total or cut < len(whole) // 2
    assert not played


def test_a_longer_and_wider_sweep_puts_its_new_rows_among_the_old_and_finds_its_seed(lab, znutar, played):
    lab("sweep", "monsters.egg.con=6..8", "--games", 5, "--csv", "whole.csv")
    lab("sweep", "monsters.egg.con=7..8", "--games", 3, "--csv", "rows.csv")
    played.clear()
    words = ["--level", "my level.toml", "--jobs", 1, "--csv", "rows.csv", "--resume"]
    znutar("sweep", "monsters.egg.con=6..8", "--games", 5, *words)
    assert (len(played), Path("rows.csv").read_bytes()) == (9, Path("whole.csv").read_bytes())


def test_a_shorter_run_loses_no_row(lab):
    lab("simulate", "--games", 5, "--csv", "rows.csv")
    run = lab("simulate", "--games", 3, "--csv", "rows.csv", "--resume", "--json")
    assert (run.json["games"], len(rows("rows.csv")), "2 games that this run did not" in run.err) == (3, 5, True)


def test_resuming_keeps_the_saves_and_writes_those_that_are_missing(lab):
    lab("simulate", "--games", 3, "--csv", "rows.csv", "--keep", "kept")
    Path("kept/game-1.json").unlink()
    assert lab("simulate", "--games", 4, "--csv", "rows.csv", "--keep", "kept", "--resume").code == 0
    assert (len(list(Path("kept").iterdir())), len(rows("rows.csv"))) == (4, 4)


def resave(change, encoding="utf-8", delimiter=","):
    games = [change(row) for row in rows("rows.csv")]
    with Path("rows.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, games[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(games))


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_a_file_that_a_spreadsheet_sorted_and_saved_resumes(lab, encoding, delimiter):
    words = ["simulate", "--set", NAME, "--csv", "rows.csv", "--json"]
    found, whole = lab(*words, "--games", 6).json, Path("rows.csv").read_bytes()
    lab(*words, "--games", 3)
    resave(lambda row: row | {"seed": f"{int(row['seed']):.2E}", "think": "1"}, encoding, delimiter)
    assert (lab(*words, "--games", 6, "--resume").json, Path("rows.csv").read_bytes()) == (found, whole)


@pytest.mark.parametrize(
    ("words", "change", "cause"),
    [
        (["simulate", "--seed", 2], dict, "seed was 1, and is now 2"),
        (["simulate", "--crew", "easy"], dict, "crew was heuristic, and is now easy"),
        (["simulate", "--players", 2], dict, "players was 1, and is now 2"),
        (["simulate", "--set", "monsters.egg.con=3"], dict, "set was nothing, and is now monsters.egg.con=3"),
        (["draws"], dict, "games of simulate"),
        (["simulate"], lambda row: row | {"notes": "mine"}, "'notes' is not the lab's"),
        (["simulate"], lambda row: row | {"result": "draw"}, "line 2: result is 'draw'"),
        (["simulate"], lambda row: row | {"record": row["record"].replace("1", "2")}, "line 2: this row is damaged"),
        (["simulate"], lambda row: {"game": row["game"]}, "lacks the columns record and check"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_refused_and_left_alone(lab, words, change, cause):
    lab("simulate", "--games", 2, "--csv", "rows.csv")
    resave(change)
    before = Path("rows.csv").read_bytes()
    run = lab(*words, "--games", 4, "--csv", "rows.csv", "--resume")
    assert (run.code, Path("rows.csv").read_bytes()) == (2, before)
    assert cause in run.err


def test_resume_notices_an_edited_level_and_needs_a_file(lab):
    lab("simulate", "--games", 2, "--csv", "rows.csv")
    Path("my level.toml").write_text(ONE_PUNCH.replace("con = 7", "con = 8"))
    assert "my level.toml has been changed" in lab("simulate", "--csv", "rows.csv", "--resume").err
    assert "name its file with --csv" in lab("simulate", "--resume").err
