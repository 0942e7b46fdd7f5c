"""Writing a sheet back, however its owner has laid it out."""

from dataclasses import replace

import pytest

from game.tabletop.stress import career
from game.tabletop.stress.sheet import Sheet, Talent
from game.tabletop.stress.skills import Skill
from userinput.errors import InputError
from znutar.storage import sheets
from znutar.storage.sheets import SheetFile

HEAD = """\
system = "stress"
name = "Vera"  # a note
experience = 5
attributes = { strength = 2, agility = 3, wits = 5, empathy = 4 }
skills.comtech = 5
skills.command = 5
"""
GUN = 'skill = "ranged_combat", magazine = true'
LAYOUTS = [
    f'talents.a = {{ skill = "comtech", bonus = 1 }}\ngear.gun = {{ {GUN} }}\nandroid = false\n',
    'talents.a.skill = "comtech"\ngear.gun.skill = "ranged_combat"\ntalents.a.bonus = 1\ngear.gun.magazine = true',
    f'talents = {{ a = {{ skill = "comtech", bonus = 1 }} }}\ngear = {{ gun = {{ {GUN} }} }}',
    f'[talents.a]\nskill = "comtech"\nbonus = 1\n[gear]\ngun = {{ {GUN} }}',
    f'[Talents]\na.skill = "comtech"\na.bonus = 1\n[gear]\nGun = {{ {GUN} }}',
    f'[talents.a]\nskill = "comtech"\nbonus = 1\n[gear]\ngun = {{ {GUN} }}\n[talents]\n',
]


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_a_changed_sheet_reads_back(tmp_path, layout):
    (path := tmp_path / "vera.toml").write_text(HEAD + layout)
    file = SheetFile(path, Sheet, "stress")
    after = career.with_talent(file.sheet, "tough", Talent(Skill.STAMINA, 2))
    after = career.with_skill_level(replace(after, experience=5), Skill.STAMINA)
    file.update(after := replace(after, stress=3, gear={"gun": replace(after.gear["gun"], empty=True)}))
    assert (SheetFile(path, Sheet, "stress").sheet, "# a note" in path.read_text()) == (after, True)


def test_a_sheet_that_would_not_read_back_is_left_alone(tmp_path, monkeypatch):
    (path := tmp_path / "vera.toml").write_text(HEAD + LAYOUTS[0])
    monkeypatch.setattr(sheets, "_inline", lambda value: "spoilt")
    file = SheetFile(path, Sheet, "stress")
    with pytest.raises(InputError, match="nothing has changed"):
        file.update(replace(file.sheet, stress=3))
    assert path.read_text() == HEAD + LAYOUTS[0]
