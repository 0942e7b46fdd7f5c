import pytest

import levels
from tests.support.scripted import blueprint
from userinput.errors import InputError


def problems(*settings):
    with pytest.raises(InputError) as refused:
        blueprint(settings)
    return refused.value.problems


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("rule.max_turns=3", "rule: unknown key; the nearest is 'rules'"),
        ("crew.cook.mvoe=3", "crew.cook.mvoe: unknown key; the nearest is 'move'"),
        ("crew.doc.start=sik", "there is no area 'sik'; the nearest is 'sick'"),
        ("crew.doc.traits=robto", "the nearest is 'robot'"),
        ("crew.doc.con=true", "must be a whole number"),
        ("crew.doc.con=0", "must be at least 1"),
        ("crew.doc.start=[]", "give at least one start area"),
        ("rules.monster_movement=fre", "the nearest is 'free'"),
        ("rules.monsters_must_exceed=1", "must be true or false"),
        ("system=standart", "the nearest is 'standard'"),
        ("effects.kil4=1", "the nearest is 'kill4'"),
        ("effects.kill04=1", "write it as 'kill4'"),
        ("effects.fragments=1", "too few chits: 12 kinds of weapon draw one each, and the cup has 11"),
        ("areas.attic={}", "not linked to the rest of the ship"),
        ("weapons.fence.hits=one", "a static weapon is a fence"),
        ("weapons.gas.on_crew=grow", "must be killN or stunN"),
        ("outbreak.mixes=[]", "give at least one mix"),
        ("outbreak.mixes=3", "must be a list"),
        ("outbreak.mixes=[{egg=0}]", "this mix has no monster"),
        ("outbreak.origins=[]", "give at least one origin"),
        ('outbreak.origins=["galley"]', "leaves the monsters nowhere"),
        ('position.crew={dco="c1"}', "the nearest is 'doc'"),
        ("position.crew={}", "nobody is aboard"),
        ("position.monsters=[]", "at least one monster"),
        ('position.monsters=[{stage="egg"}]', "position.monsters[1].area: this is missing"),
        ("position.known=pistl", "the nearest is 'pistol'"),
        ("position.holding.mascot=knife", "a mascot cannot hold a weapon"),
        ('position={crew={doc="c1"}, holding={cook="gas"}}', "is not aboard"),
        ('position.holding={doc="torch", cook="torch", tech="torch"}', "no torch is left"),
        ('position={holding={doc="fence"}, fences=["c1", "c2"]}', "2 are live, and the level has 1 to spare"),
    ],
)
def test_one_mistake_is_one_fault_with_its_cause(setting, message):
    (problem,) = problems(setting)
    assert problem.startswith("--set ")
    assert message in problem


def test_a_position_cannot_exceed_the_supply():
    (problem,) = problems("monsters.egg.supply=0", 'position.monsters=[{stage="egg", area="c1"}]')
    assert "over the supply of 0" in problem


def test_a_link_joins_two_areas_in_one_way():
    assert "two different areas" in problems('map.openings=[["c1", "c1"]]')[0]
    assert any("also joined by an opening" in problem for problem in problems('map.openings=[["c3", "c4"]]'))


def test_every_fault_is_reported_at_once_each_with_the_file_that_made_it(tmp_path):
    base, top = tmp_path / "base.toml", tmp_path / "top.toml"
    base.write_text('extends = "znutar"\ncrew.cook.mvoe = 3\neffects.fragments = 0', encoding="utf-8")
    top.write_text('extends = "base.toml"\nweapons.knife.reach = "sigth"\nareas.attic = {}', encoding="utf-8")
    with pytest.raises(InputError) as refused:
        levels.load(top, ["crew.doc.con=x"])
    assert {tuple(problem.split(": ")[:2]) for problem in refused.value.problems} == {
        (str(base), "crew.cook.mvoe"),
        (str(base), "effects"),
        (str(top), "weapons.knife.reach"),
        (str(top), "areas.attic"),
        ("--set 'crew.doc.con=x'", "crew.doc.con"),
    }
