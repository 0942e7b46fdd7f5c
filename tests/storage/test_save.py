import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Barrier

import pytest
from hypothesis import given, settings

from game.decisions import Order, Orders
from levels import Blueprint
from tests.support.mangling import ENCODINGS, mangled
from tests.support.scripted import blueprint
from tests.support.table import submit, table
from userinput.errors import InputError
from znutar.mail import report
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.storage import files, save
from znutar.storage.seats import Seats


def mid_game():
    session = Session.new(blueprint(["rules.max_turns=3"]), Seats.of(2, crew="heuristic"), 2)
    while session.view.turn < 2 or session.waiting.side != "crew":
        submit(session, session.bots_part().run())
    session.set_draft(session.everyone(), session.bots_part().run())
    return session


@pytest.fixture
def path(tmp_path):
    """A save that has been written twice: at turn 1, and then at turn 2."""
    session = table({"doc": "c1"}, "egg lab")
    session.save(tmp_path / "game.json")
    submit(session, Orders({"doc": Order(move="c2")}))
    session.save(tmp_path / "game.json")
    return tmp_path / "game.json"


def refused(path):
    with pytest.raises(InputError) as error:
        Session.open(path)
    return error.value


def test_a_save_keeps_its_draft_and_history(tmp_path):
    session = mid_game()
    session.save(tmp_path / "game.json")
    assert Session.open(tmp_path / "game.json").record() == session.record()


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_a_save_that_an_editor_has_saved_again_opens(path, encode):
    path.write_bytes(encode(path.read_text(encoding="utf-8")))
    assert Session.open(path).view.turn == 2


@pytest.mark.parametrize(
    "damage", [lambda data: data[:900], lambda data: b"", lambda data: bytes(len(data)), bytes.upper]
)
def test_a_damaged_save_offers_the_previous_one(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    error = refused(path)
    assert "damaged" in str(error) and "from turn 1" in str(error)
    assert Session.open(error.previous).view.turn == 1


def test_a_save_from_a_newer_version_says_so(path):
    path.write_text(json.dumps({"kind": save.KIND, "format": save.PACKED_FORMAT + 1}))
    assert "newer version" in str(refused(path))


def test_a_save_over_the_limit_is_refused(path):
    os.truncate(path, 50_000_001)
    assert "limit of 50 MB" in str(refused(path))


def test_a_game_too_long_for_plain_json_is_packed_with_its_whole_history(tmp_path, monkeypatch):
    session = Session.new(blueprint(), Seats.of(2, crew="heuristic"), 2)
    session.advance()
    monkeypatch.setattr(save, "MEGABYTE", len(save.encode(session.record())) // 100)
    session.save(tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_bytes())["format"] == save.PACKED_FORMAT
    assert Session.open(tmp_path / "game.json").record() == session.record()
    assert len({len(half.position.kills) for half in session.history}) > 2
    monkeypatch.setattr(save, "MAX_UNPACKED_MEGABYTES", 10)
    assert "more than the limit" in str(refused(tmp_path / "game.json"))


@pytest.mark.parametrize("text", ["a\u2028b", "a\x85b", "e\u0301", "a\ufeffb"])
def test_a_levels_text_comes_back_from_a_save_exactly(tmp_path, text):
    level = Blueprint.of(blueprint().table | {"about": text})
    Session.new(level, Seats.of(), 1).save(tmp_path / "game.json")
    assert Session.open(tmp_path / "game.json").blueprint.table["about"] == text


@pytest.mark.parametrize(
    "order", [{"move": "engine"}, {"move": "nowhere"}, {"action": {"type": "dance"}}], ids=["far", "unknown", "tag"]
)
def test_a_draft_that_the_rules_refuse_is_dropped_and_the_game_opens(znutar, order):
    table({"doc": "c1"}, "egg lab").save(path := Path("game.json"))
    planning = {"draft": {"type": "orders", "orders": {"doc": order}}, "ready": [1], "goals": {"doc": "c3"}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"planning": planning}))
    assert Session.open(path).planning == save.Planning(goals={"doc": "c3"})
    run = znutar("show", path)
    assert run.code == 0 and "draft orders were dropped" in run.err


def test_of_several_writers_at_once_exactly_one_succeeds(path):
    sessions, together = [Session.open(path) for _ in range(6)], Barrier(6)

    def write(number):
        sessions[number].reseat(None, "search", think=number + 1)
        together.wait()
        with suppress(files.ChangedError):
            sessions[number].save(path)
            return number + 1

    with ThreadPoolExecutor(6) as pool:
        winners = list(filter(None, pool.map(write, range(6))))
    assert winners == [Session.open(path).seats.monsters.think]
    assert Session.open(files.previous(path)).view.turn == 2


def test_a_game_replaces_another_only_when_told_to_and_a_damaged_one_never_displaces_its_backup(path):
    with pytest.raises(files.ChangedError, match="the file exists"):
        mid_game().save(path)
    path.write_text("{")
    mid_game().save(path, overwrite=True)
    assert (Session.open(path).view.players, Session.open(files.previous(path)).view.turn) == (2, 1)


def rewrite_in_a_child(path, prelude="", **how):
    code = f"import os, sys; from pathlib import Path; from znutar.storage import files\n{prelude}\n"
    code += "files.write(Path(sys.argv[1]), b'x' * 100_000, keep_previous=True)"
    return subprocess.run(
        [sys.executable, "-B", "-c", code, path], cwd=Path(__file__).parents[2], capture_output=True, **how
    )


def test_a_kill_in_mid_write_leaves_the_save_whole(path):
    assert rewrite_in_a_child(path, "os.fsync = lambda _: os._exit(9)").returncode == 9
    assert (Session.open(path).view.turn, Session.open(files.previous(path)).view.turn) == (2, 1)


def test_a_full_disk_is_named_and_leaves_the_save_whole(path):
    resource = pytest.importorskip("resource", reason="Windows has no limit on the size of a file")
    run = rewrite_in_a_child(path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)))
    assert b"game.json: cannot be written: File too large; nothing has changed" in run.stderr
    assert (Session.open(path).view.turn, Session.open(files.previous(path)).view.turn) == (2, 1)
    assert sorted(file.name for file in path.parent.iterdir() if file.suffix != ".lock") == [
        "game.json",
        "game.json.bak",
    ]


def test_a_read_only_folder_is_named_and_leaves_the_save_whole(path, monkeypatch):
    def denied(self, mode="r", *more, **named):
        if mode[0] != "r":
            raise PermissionError(13, "Permission denied")
        return real(self, mode, *more, **named)

    real, session = Path.open, Session.open(path)
    session.reseat(None, "random")
    monkeypatch.setattr(Path, "open", denied)  # A folder's mode would not stop root.
    with pytest.raises(InputError, match=r"game\.json: cannot be written: Permission denied"):
        session.save(path)
    assert Session.open(files.previous(path)).view.turn == 1


@cache
def plain_save():
    plain = json.loads(save.encode(mid_game().record()))
    return plain.pop("level"), plain


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(plain=mangled(plain_save()[1]))
def test_a_mangled_save_is_refused_or_plays_on(tmp_path_factory, plain):
    path = tmp_path_factory.getbasetemp() / "mangled.json"
    path.write_text(json.dumps({"level": plain_save()[0], **plain}))
    try:
        session = Session.open(path)
        session.advance()
    except InputError as error:
        assert error.problems
        return
    everything = [event for half in session.history for event in half.events]
    view = session.view
    assert report.report(presenter_of(view.level), view, session.seats, everything, session.seed_and_effects())
