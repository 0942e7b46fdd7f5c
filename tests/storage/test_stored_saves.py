"""Saves from every format version. They are never regenerated: later versions must open, replay and continue them."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

import levels
from game.model.tagged import Tagged, to_plain
from game.rules.rulebook import rulebook_of
from tests.support.table import submit
from znutar.mail import report
from znutar.modules import presenter_of
from znutar.session import Session
from znutar.storage import save

FOLDER = Path(__file__).parents[1] / "records" / "saves"
SAVES = sorted(FOLDER.glob("*.json*"))


def unzipped(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def holds(now, stored):
    """Whether all that was stored is still there. A later format may add keys."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_every_format_has_a_mid_game_and_a_finished_save():
    versions = range(1, save.PACKED_FORMAT + 1)
    wanted = {f"format-{version}-{kind}" for version in versions for kind in ("mid-game", "finished")}
    assert wanted <= {path.stem for path in SAVES}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_stored_save_opens_whole_replays_and_goes_on(path, tmp_path):
    (tmp_path / "game.json").write_bytes(unzipped(path))
    session, stored = Session.open(tmp_path / "game.json"), json.loads(unzipped(path))
    if stored.pop("format") == save.PACKED_FORMAT:
        assert len(session.history) == len(stored["sealed"]["dice"]) > 1
        del stored["history"]
    assert holds(to_plain(session.record()), stored)
    assert bool(session.view.ending) == ("finished" in path.stem)
    for half in session.history:
        assert report.report(
            presenter_of(session.view_after(half).level), session.view_after(half), session.seats, half.events, None
        )
    while session.waiting:
        submit(session, session.advice(session.draft).run())
    assert session.view.result


def descendants(kind):
    return [found for child in kind.__subclasses__() for found in (child, *descendants(child))]


def stored_strings():
    """Every tag, field, enum value and phase that a save can hold."""
    games = [levels.load("classic", [f"system={system}"]).level for system in ("standard", "stress", "plot", "rogue")]
    tagged = [kind for kind in descendants(Tagged) if kind.__module__.startswith("game.")]
    found = {f"phase {name}" for level in games for name in rulebook_of(level).phases}

    def walk(node, owner):
        if isinstance(node, msgspec.inspect.StructType) and node.tag:
            found.add(f"tag {(owner := node.tag)}")
        for field in getattr(node, "fields", ()):
            found.add(f"field {owner}.{field.encode_name}")
            walk(field.type, f"{owner}.{field.encode_name}")
        if isinstance(node, msgspec.inspect.EnumType):
            found.update(f"value {member.value}" for member in node.cls)
        parts = (getattr(node, name, None) for name in ("item_type", "key_type", "value_type", "type"))
        for part in (*getattr(node, "types", ()), *filter(None, parts)):
            walk(part, owner)

    for kind in (save.Save, *tagged):
        walk(msgspec.inspect.type_info(kind), "save")
    return found | {f"value {ending}" for level in games for ending in rulebook_of(level).endings}


def test_no_string_that_a_release_stored_is_renamed():
    pinned = set((FOLDER / "strings.txt").read_text(encoding="utf-8").splitlines())
    assert pinned - stored_strings() == set()
    everything = b"".join(map(unzipped, SAVES)).decode()
    assert [line for line in pinned if line.startswith("tag ") and f'"type":"{line[4:]}"' not in everything] == []
