import io
import tomllib
from pathlib import Path

import pytest

SHEET = """\
system = "rogue"
name = "Vera"  # the smuggler
archetype = "Rogue"
speciality = "empathy"
hit_points = 6
armour = "ballistic cloth"
power = "Psychic_Blast"

[attributes]
empathy = 2  # born with it
"""
ROLL = ("roll", "--sheet", "vera.toml", "--json", "--seed", 1)


@pytest.fixture
def vera(znutar):
    Path("vera.toml").write_text(SHEET)
    return lambda: tomllib.loads(Path("vera.toml").read_text())


@pytest.mark.parametrize(
    ("words", "success"),
    [
        ("--bonus 1 --target 9", 15 / 36),
        ("--target hard --range long --aim 3", 15 / 36),
        ("--target 7 --luck 1", 1 - (15 / 36) ** 2),
        ("--against 0", 575 / 1296),
        ("--bonus 5 --dodge 1 --cover 75 --dark", 575 / 1296),
    ],
)
def test_odds_and_rolls_agree(znutar, words, success):
    assert znutar("odds", "rogue", *words.split(), "--json").json["success"] == pytest.approx(success)
    rate = znutar("roll", "rogue", *words.split(), "--times", 3000, "--seed", 1, "--json").json["success"]
    assert rate == pytest.approx(success, abs=0.03)


@pytest.mark.parametrize(
    "words",
    [
        "odds rogue --target tricky",
        "odds rogue --target 7 --against 1",
        "roll --sheet vera.toml --skill juggling",
        "roll --sheet vera.toml --skill telepathy",
        "award vera.toml --raise fighting",
        "award vera.toml --hit spoon",
        "rest vera.toml --days -1",
        "duel vera.toml nobody.toml",
    ],
)
def test_bad_input_changes_nothing(znutar, vera, words):
    assert znutar(*words.split()).code == 2
    assert Path("vera.toml").read_text() == SHEET


@pytest.mark.parametrize(("typed", "spent"), [("y\n", 1), ("n\n", 0), ("", 0)])
def test_luck_is_asked_after_the_dice_and_written_back(znutar, vera, monkeypatch, typed, spent):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    run = znutar(*ROLL, "--skill", "fighting", "--target", 12)
    assert "needing 12: failure.\nUse luck" in run.err
    assert len(run.json["rerolled"]) == vera().get("luck_spent", 0) == spent
    assert Path("vera.toml").read_text().count("#") == 2


def test_a_power_fails_is_pushed_and_comes_back(znutar, vera):
    assert znutar(*ROLL, "--skill", "blast", "--target", 99).json["power_failed"]
    assert znutar(*ROLL, "--skill", "blast", "--no-push").code == 2
    assert znutar(*ROLL, "--skill", "blast", "--push", "--target", 2).json["damage"] == 2
    assert vera()["wounds"] == 1
    znutar("rest", "vera.toml", "--days", 3, "--care", "sickbay")
    assert (vera()["wounds"], vera()["power_failed"]) == (0, False)


def test_wounds_and_levels(znutar, vera):
    assert znutar("award", "vera.toml", "--hit", "M", "--json").json["health"] == 4
    assert znutar("rest", "vera.toml", "--med-kit", "--json").json["health"] == 5
    grown = znutar("award", "vera.toml", "--adventures", 6, "--raise", "hit-points", "--raise", "fighting", "--json")
    assert (grown.json["luck_left"], vera()["hit_points"], vera()["attributes"]["fighting"]) == (3, 7, 1)


def test_a_new_character_checks_duels_and_comes_aboard(znutar, vera):
    assert znutar("character", "rogue", "--seed", 3, "-o", "new.toml").code == znutar("check", "new.toml").code == 0
    assert "Round 1. Initiative" in znutar("duel", "vera.toml", "new.toml", "--seed", 1).out
    assert znutar("duel", "vera.toml", "new.toml", "--seed", 1, "--json").json["blows"]
    rates = znutar("duel", "vera.toml", "new.toml", "--times", 50, "--seed", 1, "--json").json
    assert sum(rates["wins"]) + rates["draws"] == pytest.approx(1)
    position = znutar("mail", "new", "game.json", "--sheet", "doc=vera.toml", "--no-map", "--json").json
    assert position["rogue"]["crew"]["doc"]["power"] == "psychic blast"


def test_an_adventure(znutar):
    assert {"thing", "person"} <= znutar("adventure", "--seed", 1, "--json").json.keys()
