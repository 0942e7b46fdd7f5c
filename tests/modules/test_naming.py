"""Skills, gear and weapons by name: the one that fits, or a question."""

from pathlib import Path

import pytest

PLOT = """\
system = "plot"
name = "Blioomnak"
stats = { str = 2, dex = 1, bra = 1, spe = 2, con = 2, exp = 2 }
skills = { "slash (cutlass)" = 2, "language (old zorg)" = 1, "language (wub)" = 2, "pilot spacecraft" = 3 }
equipment.snickersnee = { skill = "slash (cutlass)" }
"""
STRESS = """\
system = "stress"
name = "Vera"
attributes = { strength = 2, agility = 3, wits = 5, empathy = 4 }
skills = { comtech = 5, command = 4, ranged_combat = 1 }
gear."old pistol" = { skill = "ranged_combat", bonus = 2 }
"""
ROGUE = """\
system = "rogue"
name = "Rook"
archetype = "rogue"
speciality = "empathy"
hit_points = 6
power = "psychic blast"
attributes = { acquiring = 1, empathy = 3 }
"""


@pytest.fixture
def roll(znutar):
    def run(sheet, skill, *more):
        Path("s.toml").write_text(sheet)
        return znutar("roll", "--sheet", "s.toml", "--skill", skill, "--seed", 1, *more)

    return run


@pytest.mark.parametrize(
    ("sheet", "typed", "skill", "ability", "heading"),
    [
        *(
            (PLOT, typed, "slash (cutlass)", 3, "Blioomnak rolls slash (cutlass): ability 3.")
            for typed in ("slash", "SLASH ", "Slash with Cutlass", "cutlass", "snickersnee")
        ),
        (PLOT, "pilot", "pilot spacecraft", 4, "Blioomnak rolls pilot spacecraft: ability 4."),
        (PLOT, "con", "con", 2, "Blioomnak rolls con: ability 2."),
        (PLOT, "stab", "stab", 1, "Blioomnak rolls stab: ability 1, untrained."),
        (PLOT, "slash (axe)", "slash (axe)", 1, "untrained. Its levels are in slash (cutlass)."),
        (STRESS, "ranged", "ranged_combat", 4, "Vera rolls Ranged Combat. Ability 4, from Agility 3 and skill 1."),
        (ROGUE, "blast", "psychic blast", 3, "Rook rolls Psychic Blast, on Empathy: ability +3."),
        (ROGUE, "Acquiring", "acquiring", 1, "Rook rolls Acquiring: ability +1."),
    ],
)
def test_the_one_skill_that_fits_is_rolled_and_named(roll, sheet, typed, skill, ability, heading):
    data = roll(sheet, typed, "--json").json
    assert (data["skill"], data["ability"]) == (skill, ability)
    assert roll(sheet, typed).out.splitlines()[0].endswith(heading)


@pytest.mark.parametrize(
    ("sheet", "typed", "offered"),
    [
        (PLOT, "slash (cutlas)", ["slash (cutlass)"]),
        (PLOT, "slash cut", ["slash (cutlass)"]),
        (PLOT, "slsh (cutlass)", ["slash cutlass"]),
        (PLOT, "language", ["language (old zorg)", "language (wub)"]),
        (PLOT, "language (zorg)", ["language (old zorg)"]),
        (STRESS, "combat", ["close_combat or ranged_combat"]),
        (STRESS, "comtek", ["nearest is 'comtech'"]),
        (ROGUE, "psychic", ["psychic blast or psychic shield"]),
    ],
)
def test_a_doubtful_skill_is_asked_about_and_not_rolled(roll, sheet, typed, offered):
    run = roll(sheet, typed)
    assert (run.code, run.out) == (2, "")
    assert all(name in run.err for name in offered)


def test_a_script_sees_the_skill_too(roll):
    assert roll(PLOT, "slash", "--spend", 2).out.startswith("Blioomnak rolls slash (cutlass): ability 3.\nRolled")


def test_gear_is_found_by_part_of_its_name(roll):
    assert len(roll(STRESS, "ranged", "--gear", "Pistol", "--json").json["throws"][0]["base"]) == 6


def test_a_duel_finds_a_weapons_skill_as_a_roll_does(znutar):
    def duel(skill):
        Path("a.toml").write_text(PLOT.replace('skill = "slash (cutlass)"', f'skill = "{skill}"'))
        return znutar("duel", "a.toml", "a.toml", "--seed", 1)

    assert duel("slash") == duel("slash (cutlass)") != duel("slash (axe)")
    assert "Do you mean 'slash (cutlass)'" in duel("slash (cutlas)").err
