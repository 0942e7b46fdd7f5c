"""A run's files: what they hold, what they may replace, and what happens when one cannot be written."""

import codecs
import errno
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.lab import ONE_PUNCH, rows
from znutar.lab import runner
from znutar.lab.study import SetupOptions
from znutar.storage import files

STUDIES = [["simulate"], ["compare", "think=2"], ["draws"], ["sweep", "think=1,2", "crew=idle"], ["tune", "think=1,2"]]


@pytest.fixture
def lab(znutar):
    Path("level.toml").write_text(ONE_PUNCH)
    return lambda command, *words: znutar(command, "--level", "level.toml", "--seed", 1, "--jobs", 1, *words)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}


def test_a_spreadsheet_keeps_the_seed_whole(znutar):
    znutar("simulate", "--seed", 5, "--game", 9, "--csv", "rows.csv")
    (row,) = rows("rows.csv")
    assert Path("rows.csv").read_bytes().startswith(codecs.BOM_UTF8 + b"game,")
    assert row["seed"].isdigit() and len(row["seed"]) <= 15
    assert int(row["seed"]) == SetupOptions(seed=5).setup().game_seed(9)


def test_setups_whose_labels_make_one_file_name_keep_both_games(lab):
    assert lab("sweep", "name=a b,a/b,A B", "--games", 1, "--keep", "kept").code == 0
    assert len({path.name.casefold() for path in Path("kept").iterdir()}) == 3


def test_a_game_that_another_run_keeps_meanwhile_is_left_alone(lab, monkeypatch):
    play = runner.play_game

    def play_beside_another_run(*arguments):
        Path("kept/game-0.json").write_text("theirs")
        return play(*arguments)

    monkeypatch.setattr(runner, "play_game", play_beside_another_run)
    assert lab("simulate", "--games", 1, "--keep", "kept").code == 2
    assert Path("kept/game-0.json").read_text() == "theirs"


@pytest.mark.parametrize("full", ["game-1.json", "rows.csv", "report.html"])
def test_an_output_on_a_full_disk_loses_no_other(lab, monkeypatch, full):
    write = files.write

    def write_unless_full(path, data, **options):
        if path.name == full:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, **options)

    monkeypatch.setattr(files, "write", write_unless_full)
    run = lab("simulate", "--games", 2, "--keep", ".", "--csv", "rows.csv", "--report", "report.html")
    assert (run.code, "2 games" in run.out, "No space left" in run.err) == (2, True, True)
    all_files = {"level.toml", "game-0.json", "game-1.json", "rows.csv", "report.html"}
    assert {path.name for path in everything()} == all_files - {full}


def test_kept_games_leave_room_on_the_disk_for_the_rows(lab, monkeypatch):
    monkeypatch.setattr(
        shutil, "disk_usage", lambda folder: SimpleNamespace(free=0 if any(folder.iterdir()) else 10**9)
    )
    run = lab("simulate", "--games", 3, "--keep", "kept", "--csv", "rows.csv")
    assert (run.code, len(rows("rows.csv")), len(list(Path("kept").iterdir()))) == (2, 3, 1)


@pytest.mark.parametrize("words", STUDIES)
def test_a_run_that_is_stopped_before_its_first_game_leaves_the_older_rows(lab, monkeypatch, words):
    def interrupt(*_):
        raise KeyboardInterrupt

    Path("rows.csv").write_text("older")
    monkeypatch.setattr(runner, "play_game", interrupt)
    run = lab(*words, "--csv", "rows.csv", "--report", "report.html")
    assert (run.code, Path("rows.csv").read_text()) == (130, "older")
    assert "Interrupted" in Path("report.html").read_text()
