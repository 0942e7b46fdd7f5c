"""The commands for the table, and the sheets that they read and write."""

import io
import tomllib
from pathlib import Path

import pytest

from game.chance import Dice, Stream
from game.tabletop.stress.sheet import random_sheet
from znutar.terminal import options

SHEET = """\
# Vera has seen things.
system = "stress"
name = "Vera"
stress = 0  # so far
attributes = { strength = 2, agility = 3, wits = 5, empathy = 4 }
skills = { comtech = 5, command = 4, ranged_combat = 1 }

[talents.stubborn]
skill = "stamina"
second_push = true

[gear.pistol]  # her father's
skill = "ranged_combat"
bonus = 1
magazine = true
"""


@pytest.fixture
def vera(znutar, monkeypatch):
    """Roll for Vera, with these faces and these typed answers."""
    Path("vera.toml").write_text(SHEET)

    def roll(*words, dice=(), typed=""):
        monkeypatch.setattr(options, "dice", lambda seed: Dice(Stream(0, tuple(dice))))
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return znutar("roll", "--sheet", "vera.toml", "--json", *words)

    return roll


def written(name="vera.toml"):
    return tomllib.loads(Path(name).read_text())


def test_odds_and_observed_rates(znutar):
    words = "stress", "--dice", 3, "--stress", 4, "--push", "--difficulty", "hard", "--helpers", 1, "--against", 2
    exact, seen = (
        znutar("odds", *words, "--json").json,
        znutar("roll", *words, "--times", 3000, "--seed", 1, "--json").json,
    )
    assert exact["net"] < exact["success"]
    assert {key: seen[key] for key in exact} == pytest.approx(exact, abs=0.03)
    assert "Success: 42.13%" in znutar("odds", "stress", "--dice", 1, "--push").out


@pytest.mark.parametrize("words", ["--dice 100", "--dice -1", "--dice 99 --modifier 1", "--dice 1 --second-push"])
def test_bad_pools_are_refused(znutar, words):
    assert znutar("odds", "stress", *words.split()).code == 2


def test_a_success_may_be_pushed_after_the_dice_are_shown_and_comments_stay(vera):
    run = vera("--skill", "Close Combat", dice=[6, 2, 6, 3], typed="what?\ny\n")
    assert run.err.index("base 6 2") < run.err.index("Push")
    assert (run.json["stunts"], run.json["stress"]) == (1, 1)
    assert Path("vera.toml").read_text() == SHEET.replace("stress = 0", "stress = 1")


def test_the_end_of_input_is_no(vera):
    assert vera("--skill", "stamina", dice=[2, 2]).json["pushes"] == 0


def test_a_talent_allows_a_second_push(vera):
    assert vera("--skill", "stamina", "--push", dice=[2] * 9).json["pushes"] == 2


def test_a_one_empties_the_magazine_and_a_tremble_lasts_until_a_rest(vera, znutar):
    znutar("award", "vera.toml", "--stress", 2)
    shot = "--skill", "ranged_combat", "--gear", "Pistol", "--no-push"
    assert vera(*shot, dice=[6, 2, 2, 2, 2, 1, 2, 6]).json["panic_roll"]["result"] == "tremble"
    assert "empty" in vera(*shot).err
    assert len(vera("--skill", "mobility", "--no-push", dice=[2] * 3).json["throws"][0]["base"]) == 1
    after = znutar("rest", "vera.toml", "--turns", 1, "--json").json
    assert (after["stress"], "panic" in written(), written()["gear"]["pistol"]["empty"]) == (1, False, False)


def test_the_catatonic_cannot_roll_until_calmed(vera, znutar):
    znutar("award", "vera.toml", "--stress", 9)
    assert vera("--panic", dice=[6]).json["panic_roll"]["result"] == "catatonic"
    assert vera("--skill", "comtech").code == 2
    assert znutar("rest", "vera.toml", "--calm", "--json").json["stress"] == 9
    assert vera("--skill", "comtech").code == 0


def test_one_chance_holds_only_outside_a_fight(vera):
    for skill, again in (("close_combat", 0), ("stamina", 2)):
        vera("--skill", skill, "--goal", "the door", dice=[2, 2])
        assert vera("--skill", skill, "--goal", "The Door", dice=[2, 2]).code == again
    assert vera("--skill", "stamina", "--goal", "the door", "--changed", dice=[6, 2]).json["net"]


def test_in_a_group_the_best_rolls_with_help_and_all_fail(vera):
    Path("bo.toml").write_text(SHEET.replace("Vera", "Bo").replace("2, agility = 3", "3, agility = 2"))
    rolled = vera("--skill", "stamina", "--with", "bo.toml", "--goal", "lift", dice=[2] * 4).json
    assert (rolled["name"], len(rolled["throws"][0]["base"])) == ("Bo", 4)
    assert written()["failed"] == written("bo.toml")["failed"] == ["lift"]
    assert vera("--skill", "close_combat", "--with", "bo.toml").code == 2


def test_an_android_is_never_asked(vera):
    Path("vera.toml").write_text("android = true\n" + SHEET)
    assert vera("--skill", "stamina", "--push", dice=[2, 2]).json["pushes"] == 0


def test_experience_buys_skills_and_talents(vera, znutar):
    assert "costs 5" in znutar("award", "vera.toml", "--skill", "mobility").err
    assert "from 0 to 5" in znutar("award", "vera.toml", "--xp", 5, "--skill", "comtech").err
    assert znutar("award", "vera.toml", "--xp", 11, "--skill", "mobility").code == 0
    assert znutar("award", "vera.toml", "--talent", "nimble", "--skill", "mobility", "--bonus", 2).code == 0
    assert written()["experience"] == 1
    assert len(vera("--skill", "mobility").json["throws"][0]["base"]) == 3 + 1 + 2


def test_an_illegal_sheet_has_every_fault_named(vera, znutar):
    broken = SHEET.replace("wits = 5", "wits = 6").replace("comtech = 5", "comtech = 7").replace("= 0 ", "= -1 ")
    Path("vera.toml").write_text(broken.replace("second_push = true", ""))
    run = znutar("check", "vera.toml")
    assert run.code == 2
    for fault in ("attributes.wits", "up to 14", "skills.comtech", "up to 10", "stress: must", "talents.stubborn"):
        assert fault in run.err + run.out
    assert znutar("simulate", "--sheet", "doc=vera.toml", "--games", 1).code == 2


def test_random_sheets_are_legal():
    assert [random_sheet(Dice.seeded(seed)).faults() for seed in range(100)] == [[]] * 100
