"""Saves from every format version. They are never regenerated: later versions must open, replay and continue them."""

import json
from pathlib import Path

import pytest

from game.values import to_plain
from znutar.records import report, save
from znutar.session import Session

SAVES = sorted((Path(__file__).parent / "saves").glob("*.json"))


def holds(now, stored):
    """Whether all that was stored is still there. A later format may add keys."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


def test_every_format_has_a_mid_game_and_a_finished_save():
    wanted = {
        f"format-{version}-{kind}" for version in range(1, save.PACKED_FORMAT + 1) for kind in ("mid-game", "finished")
    }
    assert wanted <= {path.stem for path in SAVES}


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_stored_save_opens_whole_replays_and_goes_on(path):
    session, stored = Session.open(path), json.loads(path.read_text(encoding="utf-8"))
    if stored.pop("format") == save.PACKED_FORMAT:
        assert len(session.history) == len(stored["sealed"]["dice"]) > 1
        del stored["history"]
    assert holds(to_plain(session.record()), stored)
    assert bool(session.view.ending) == ("finished" in path.stem)
    for half in session.history:
        assert report.report(session.view_after(half), session.seats, half.events, None)
    while session.waiting:
        session.commit(session.advice(session.draft).run())
    assert session.view.result
