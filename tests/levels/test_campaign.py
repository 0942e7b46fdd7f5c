from pathlib import Path

import pytest

import levels
from game.modules import SYSTEMS, VARIANTS
from game.rules.medals import medals_earned
from levels.tips import first_time_tips
from tools.measure_missions import endings

CAMPAIGN = levels.campaign()


def test_the_campaign_is_numbered_from_one_and_listed_with_the_users_levels(znutar, home):
    (home / "levels").mkdir()
    (home / "levels" / "mine.toml").write_text('extends = "walkies"', encoding="utf-8")
    (home / "levels" / "torn.toml").write_text("name = ", encoding="utf-8")
    listed = {level["name"]: level for level in znutar("levels", "--json").json["levels"]}
    assert [listed[mission.name]["mission"] for mission in CAMPAIGN] == list(range(1, 11))
    assert (listed["mine"]["mission"], listed["znutar"]["mission"]) == (None, None)
    assert "cannot be read" in listed["torn"]["about"]


def test_a_level_that_extends_a_mission_keeps_its_goal_but_not_its_medals_or_tips(tmp_path):
    (path := tmp_path / "mine.toml").write_text('extends = "walkies"\nobjective.deadline = false', encoding="utf-8")
    mine = levels.load(path)
    assert (mine.level.mission, mine.tips, mine.level.objective.deadline) == (None, (), None)
    assert mine.level.objective.protect == ("mascot",)


@pytest.mark.parametrize("name", [mission.name for mission in CAMPAIGN if mission.name != "walkies"])
def test_every_medal_can_be_earned_and_missed(name):
    blueprint = levels.load(name)
    won = [view for view in endings(blueprint, "heuristic", 40) if view.result == "crew"]
    assert [set(medal) for medal in zip(*map(medals_earned, won), strict=True)] == [{True, False}] * 3
    assert not blueprint.deck.automatic


def test_walkies_by_mail_earns_the_medals_that_the_bot_misses(znutar):
    opening = znutar("mail", "new", "game.json", "--level", "walkies", "--seed", 5, "--no-map").out
    assert "Get Mascot to Lifeboat (4 areas away)." in opening
    assert "even those still to come" in " ".join(opening.split())
    assert "Turn 2 brings 1 Baby to Lifeboat." in opening
    for orders in (
        "Cook: grab rivet gun, move g1, fire at Baby 2\nCaptain: move g2, punch Baby 1\n"
        "Engineer: grab pool stick, move g2, attack Baby 1\nMascot: move g1",
        "Cook: fire at Adult 3\nCaptain: punch Adult 3\nEngineer: attack Adult 3\nMascot: move g2",
        "Cook: fire at Adult 4\nCaptain: punch Adult 4\nEngineer: attack Adult 4\nMascot: move lock",
    ):
        Path("orders.txt").write_text(orders, encoding="utf-8")
        position = znutar("mail", "turn", "game.json", "orders.txt", "--no-map", "--json").json
    assert (position["ending"], [medal["earned"] for medal in position["medals"]]) == ("reached", [True] * 3)


@pytest.mark.parametrize("module", [*SYSTEMS, *VARIANTS])
def test_every_rule_module_has_first_time_tips(module):
    assert first_time_tips(module)
