import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.pieces import Side
from userinput.errors import InputError
from znutar.session import bests, daily
from znutar.storage import files, progress
from znutar.storage.progress import Caveat

STORED = Path(__file__).parents[1] / "records" / "progress" / "format-1.json"
DAY = date(2026, 12, 31)


def begin(day: date) -> progress.Progress:
    return progress.update(lambda it: replace(it, dailies=it.dailies | {day: "game.json"}))


def set_aside(home) -> list[bytes]:
    return sorted(path.read_bytes() for path in home.glob("damaged *"))


def test_the_stored_file_opens_whole_and_is_written_back_the_same():
    shutil.copy(STORED, progress.path())
    loaded = progress.load()
    assert {caveat for game in loaded.games for caveat in game.caveats} == set(Caveat)
    assert bests.medals(loaded.games, "wake") == {0, 2}
    assert bests.bests(loaded.games)["wake", Side.CREW, "normal"].fastest.turns == 1
    assert daily.streak(loaded, DAY) == 1
    begin(DAY + timedelta(1))
    assert json.loads(progress.path().read_bytes())["games"] == json.loads(STORED.read_bytes())["games"]


def test_writers_at_once_lose_nothing():
    days = [DAY + timedelta(n) for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(begin, days))
    assert sorted(progress.load().dailies) == days


def spoilt(old: bytes, new: bytes) -> bytes:
    assert old in STORED.read_bytes()
    return STORED.read_bytes().replace(old, new, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda: b"",
        lambda: b"[]",
        lambda: b"\xff\x00\x01",
        lambda: b"[" * 100_000,
        lambda: STORED.read_bytes()[:-40],
        lambda: spoilt(b'"format": 1', b'"format": 0'),
        lambda: spoilt(b'"games"', b'"gamez"'),
        lambda: spoilt(b'"turns": 1', b'"turns": "one"'),
        lambda: spoilt(b'"id": "', b'"id": "../'),
        lambda: spoilt(b'"title": "', b'"title": "\\ud800'),
    ],
)
def test_a_damaged_file_is_set_aside_and_the_copy_before_it_goes_on(home, caplog, damage):
    begin(DAY)
    begin(DAY + timedelta(1))
    progress.path().write_bytes(damage())
    assert list(progress.load().dailies) == [DAY]
    assert "is kept as" in caplog.text
    assert len(begin(DAY + timedelta(2)).dailies) == 2
    assert set_aside(home) == [damage()]


def test_a_damaged_copy_is_set_aside_too(home):
    progress.path().write_bytes(b"one")
    files.previous(progress.path()).write_bytes(b"two")
    assert list(begin(DAY).dailies) == [DAY]
    assert set_aside(home) == [b"one", b"two"]


def test_a_later_version_is_left_alone(home):
    progress.path().write_bytes(later := b'{"kind": "znutar-progress", "format": 2, "games": "packed"}')
    for attempt in (progress.load, lambda: begin(DAY)):
        with pytest.raises(InputError, match="newer version"):
            attempt()
    assert (progress.path().read_bytes(), set_aside(home)) == (later, [])


def test_a_failed_write_leaves_the_file_whole(monkeypatch):
    before = begin(DAY)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        begin(DAY + timedelta(1))
    assert progress.load() == before


def test_a_file_that_an_editor_saved_in_utf16_still_opens():
    progress.path().write_text(STORED.read_text(), encoding="utf-16")
    assert progress.load().games
