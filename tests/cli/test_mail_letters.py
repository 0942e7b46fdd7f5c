import os
from pathlib import Path

import pytest

LEVEL = """
extends = "znutar"
[position]
first = "crew"
crew = { captain = "c1", doc = "sick" }
monsters = [{ stage = "egg", area = "fuel2" }]
effects = { pistol = "kill77" }
"""


@pytest.fixture
def adas(znutar):
    """The name of Ada's crew member, in a game whose first letters are in `out`."""
    Path("level.toml").write_text(LEVEL)
    options = ["--level", "level.toml", "--seed", 918273645, "--names", "Ada,Bo,Cy", "--monsters", "human"]
    crew = znutar("mail", "new", "game.json", *options, "--no-map", "--letters", "out", "--json").json["crew"]
    return next(name for name, it in crew.items() if it["player"] == 1)


def test_everyone_gets_a_letter_with_no_secret(adas):
    letters = {path.name: path.read_text() for path in Path("out").iterdir()}
    assert sorted(letters) == ["1.txt", "2.txt", "3.txt", "monsters.txt"]
    assert sum("You have nobody aboard" in text for text in letters.values()) == 1
    assert not any(secret in text for text in letters.values() for secret in ("918273645", "77 dice"))


@pytest.mark.parametrize(("orders", "folder"), [("out/1.txt", "out"), ("empty.txt", "out"), ("empty.txt", "game.json")])
def test_letters_replace_no_orders_and_no_save(znutar, adas, orders, folder):
    Path("out/1.txt").write_text(f"{adas}: stay")
    Path("empty.txt").touch()
    before = Path("game.json").read_bytes()
    assert znutar("mail", "turn", "game.json", orders, "--letters", folder).code == 2
    assert (Path("game.json").read_bytes(), Path("out/1.txt").read_text()) == (before, f"{adas}: stay")


def test_status_gives_each_player_s_state_beside_a_fault(znutar, adas):
    Path("ada.txt").write_text(f"{adas}: move Spnie 2")
    run = znutar("mail", "status", "game.json", "ada.txt")
    assert run.code == 2
    assert ": nothing yet" in run.out
    assert "Ada, your orders cannot be played yet." in run.out
    assert "the nearest is 'Spine 2'" in run.out


def test_the_later_letter_is_known_by_its_date_or_else_its_place(znutar, adas):
    def status(*files):
        return znutar("mail", "status", "game.json", *files)

    for name, order, hour in (("old", "move Nowhere", 10), ("new", "stay", 11)):
        Path(f"{name}.txt").write_text(text := f"player: Ada\n{adas}: {order}")
        Path(f"{name}.eml").write_text(f"MIME-Version: 1.0\nDate: Fri, 2 Jan 2026 {hour}:00:00 +0000\n\n{text}")
        os.utime(f"{name}.txt", (hour * 3600, hour * 3600))
    assert status("old.txt", "new.txt").code == status("new.eml", "old.eml").code == 0
    assert "oldest first" in status("new.txt", "old.txt").out


def test_a_seat_changes_hands(znutar, adas):
    assert znutar("mail", "seat", "game.json", "2", "heuristic").code == 0
    seats = znutar("mail", "seat", "game.json", "Ada", "human", "--name", "Di", "--json").json["seats"]
    assert (seats["1"], seats["2"]) == ({"name": "Di", "who": "human"}, {"name": "Bo", "who": "heuristic"})
    for wrong in (["9", "human"], ["1", "robot"], ["1", "human", "--name", "bo"]):
        assert znutar("mail", "seat", "game.json", *wrong).code == 2
