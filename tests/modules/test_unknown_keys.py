"""A module's settings forbid unknown keys once, and that must reach every table inside them."""

import pytest

import levels


@pytest.mark.parametrize(
    ("system", "table"),
    [
        ("standard", "classic.points"),
        ("standard", "classic.boats.raft"),
        ("standard", "classic.voyage.1"),
        ("standard", "classic.voyage.1.battle"),
        ("plot", "systems.plot.monsters.egg"),
        ("plot", "systems.plot.reactions.tasty"),
        ("plot", "systems.plot.sheets.doc.equipment.club"),
        ("rogue", "systems.rogue.monsters.egg"),
        ("rogue", "systems.rogue.sheets.doc.attributes"),
        ("stress", "systems.stress.gear.knife"),
        ("stress", "systems.stress.sheets.doc.gear.knife"),
        ("stress", "systems.stress.sheets.doc.talents.knack"),
    ],
)
def test_an_unknown_key_is_refused_at_any_depth(system, table):
    with pytest.raises(levels.InputError, match=f"{table}.typo: unknown key"):
        levels.load("classic", [f"system={system}", f"{table}.typo=1"])
