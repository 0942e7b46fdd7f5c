"""What Windows does to files and paths. Elsewhere, the holding of a file is imitated."""

import os
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.support.lab import ONE_PUNCH, rows
from tests.support.table import table
from userinput.errors import InputError
from znutar import cli
from znutar.lab import runner
from znutar.session import Session, workers
from znutar.storage import file_names, files

RUN = ("simulate", "--level", "level.toml", "--seed", 1, "--jobs", 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    Path("level.toml").write_text(ONE_PUNCH)


@contextmanager
def held(name):
    replace, path = Path.replace, Path(name).resolve()

    def replace_unless_held(source, target):
        if path in (source, target):
            raise PermissionError(13, "The file is being used by another process")
        return replace(source, target)

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(Path, "replace", replace_unless_held)
        yield


def saved_twice():
    session = table({"doc": "c1"}, "egg lab")
    for who in ("easy", "random"):
        session.reseat(None, who)
        session.save(Path("game.json"))
    session.reseat(None, "bold")
    return session


def gms():
    return [Session.open(Path(name)).seats.monsters.who for name in ("game.json", "game.json.bak")]


@pytest.mark.parametrize("name", ["game.json", "game.json.bak"])
def test_a_save_waits_for_a_scanner_to_let_go(monkeypatch, name):
    session = saved_twice()
    with ExitStack() as scanner:
        scanner.enter_context(held(name))
        monkeypatch.setattr(files.time, "sleep", lambda _: scanner.close())
        session.save(Path("game.json"))
    assert gms() == ["bold", "random"]


def test_a_save_that_stays_held_is_named_and_keeps_both_its_versions():
    session = saved_twice()
    with held("game.json"), pytest.raises(InputError, match=r"another program has game\.json open"):
        session.save(Path("game.json"))
    assert (gms(), list(Path().glob("*.tmp"))) == (["random", "easy"], [])


@pytest.mark.parametrize("flag", ["--csv", "--report"])
def test_an_output_that_is_held_is_refused_before_any_game(znutar, monkeypatch, flag):
    Path("out").write_text("older")
    monkeypatch.setattr(runner, "play_game", None)
    with held("out"):
        run = znutar(*RUN, flag, "out")
    assert (run.code, run.out, "another program has out open" in run.err) == (2, "", True)


@pytest.mark.parametrize("resume", [[], ["--resume"]])
def test_outputs_that_are_opened_during_the_run_go_beside_them(znutar, monkeypatch, resume):
    znutar(*RUN, "--games", 2, "--csv", "rows.csv", "--report", "page.html")
    Path("rows (2).csv").write_text("the user's")
    play = runner.play_game
    with ExitStack() as spreadsheet:

        def play_while_they_are_opened(*arguments):
            spreadsheet.enter_context(held("rows.csv"))
            spreadsheet.enter_context(held("page.html"))
            return play(*arguments)

        monkeypatch.setattr(runner, "play_game", play_while_they_are_opened)
        run = znutar(*RUN, "--games", 5, "--csv", "rows.csv", "--report", "page.html", *resume)
    assert (run.code, "this run is in rows (3).csv instead" in run.err) == (2, True)
    assert [len(rows(name)) for name in ("rows.csv", "rows (3).csv")] == [2, 5]
    assert Path("rows (2).csv").read_text() == "the user's" and "5 games" in Path("page (2).html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("NUL", "device"),
        ("nul.json", "device"),
        ("Com1.json", "device"),
        ("aux/game.json", "device"),
        ("turn:3.json", "cannot have"),
        ("game.", "cannot have"),
    ],
)
def test_a_name_that_windows_would_not_keep_is_refused(znutar, monkeypatch, name, cause):
    monkeypatch.setattr(file_names, "ON_WINDOWS", True)
    run = znutar("mail", "new", name, "--force", "--no-map")
    assert (run.code, cause in run.err, [path.name for path in Path().iterdir()]) == (2, True, ["level.toml"])


def test_ordinary_names_pass_on_windows(znutar, monkeypatch, tmp_path):
    monkeypatch.setattr(file_names, "ON_WINDOWS", True)
    for name in ("null.json", "Conrad's game (2).json", "Игра.json", f"../{tmp_path.name}/.a.json", tmp_path / "b"):
        assert znutar("mail", "new", name, "--level", "level.toml", "--no-map").code == 0


def test_the_null_device_takes_rows_but_no_save(znutar):
    assert znutar(*RUN, "--games", 1, "--csv", os.devnull).code == 0
    for words in ([], ["--force"]):
        run = znutar("mail", "new", os.devnull, "--no-map", *words)
        assert (run.code, "device" in run.err) == (2, True)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers.sys, "platform", "win32")
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda size, *_, **__: size)
    assert [workers.worker_pool(size) for size in (2, 64, 256)] == [2, 61, 61]


def test_a_tilde_is_the_users_home_wherever_a_path_is_typed(znutar, monkeypatch, tmp_path):
    (user := tmp_path / "user").mkdir()
    for variable, value in (("HOME", user), ("USERPROFILE", user), ("ZNUTAR_HOME", "~/x")):
        monkeypatch.setenv(variable, str(value))
    (user / "base.toml").write_text('extends = "skirmish"')
    (user / "mine.toml").write_text('extends = "~/base.toml"')
    assert files.home() == user / "x"
    assert znutar("character", "stress", "--output=~/vera.toml").code == 0
    assert znutar("rest", "~/vera.toml", "--help").code == 0
    assert znutar("mail", "new", "~/a.json", "--level=~/mine.toml", "--letters=~/out").code == 0
    assert znutar("mail", "new", "~b.json", "--sheet", "doc=~/vera.toml", "--no-map").code == 0
    assert (user / "a.json").exists() and (user / "out/1.txt").exists()
    assert [path.name for path in Path().glob("~*")] == ["~b.json"]


def test_wildcards_find_orders_and_leave_other_text_alone(znutar, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["znutar", "mail", "new", "game.json", "--names", "*.toml", "--no-map"])
    with pytest.raises(SystemExit):
        cli.main()
    capsys.readouterr()
    assert Session.open(Path("game.json")).seats.players[0].name == "*.toml"
    Path("in [1]").mkdir()
    Path("in [1]/a.txt").write_text("Medic: start Hospital Ward")
    assert len(znutar("mail", "turn", "game.json", "in [1]/*.txt", "--dry-run", "--json").json["read"]) == 1
    assert "*.eml: " in znutar("mail", "turn", "game.json", "*.eml").err
