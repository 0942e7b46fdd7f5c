import pytest

import levels
from game.pieces import ADULT
from userinput.errors import InputError

TINY = """
areas = { a = {}, b = {} }
map.hatches = [["a", "b"]]
crew.ann = { move = 1, dice = 1, con = 9, start = "a" }
outbreak = { mixes = [{ egg = 1 }], origins = ["b"] }
"""


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def with_settings(*settings):
    return levels.load(settings=settings).level


def test_tables_merge_key_by_key_and_anything_else_replaces(tmp_path):
    text = 'extends = "znutar"\nmonsters.adult.con = 14\ncrew.doc.start = ["hospital"]'
    level = levels.load(write(tmp_path / "soft.toml", text)).level
    assert (level.stages[ADULT].con, level.stages[ADULT].dice) == (14, 4)
    assert (level.crew["doc"].start, len(level.crew), level.name) == (("hospital",), 22, "soft")


def test_extends_is_relative_to_the_file_and_the_nearer_layer_wins(tmp_path):
    write(tmp_path / "base.toml", 'extends = "znutar"\nmonsters.adult = { con = 1, dice = 1, move = 1 }')
    top = write(tmp_path / "more" / "top.toml", 'extends = "../base.toml"\nmonsters.adult = { con = 2, dice = 2 }')
    adult = levels.load(top, ["monsters.adult.con=3"]).level.stages[ADULT]
    assert (adult.move, adult.dice, adult.con) == (1, 2, 3)


def test_a_new_ship_takes_the_standard_rules_monsters_and_cup(tmp_path):
    level = levels.load(write(tmp_path / "tiny.toml", TINY)).level
    assert (list(level.ship.areas), level.weapons, level.crew["ann"].name) == (["a", "b"], {}, "Ann")
    assert (level.options.max_turns, level.stages[ADULT].con, len(level.cup)) == (100, 16, 14)


def test_a_level_is_found_by_its_stem_in_the_given_folders(tmp_path):
    write(tmp_path / "tiny.toml", TINY)
    assert levels.load("tiny", folders=[tmp_path]).level.name == "tiny"


def test_levels_that_extend_each_other_are_refused(tmp_path):
    write(tmp_path / "b.toml", 'extends = "a.toml"')
    with pytest.raises(InputError, match="in a loop"):
        levels.load(write(tmp_path / "a.toml", 'extends = "b.toml"'))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('extends = "znuter"', "extends: no level or file is called 'znuter'; the nearest is 'znutar'"),
        ("extends = 3", "extends: give a built-in name or a path"),
        ("", "the file is empty"),
        ('extends = "znutar"\nname = = 3', "line 2"),
        ("format = 2", "needs a newer version"),
        ("name = 'a'\nName = 'b'", "one key, given twice"),
        ("\0\1\2\3\4\5", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"bad\.toml: .*{message}"):
        levels.load(write(tmp_path / "bad.toml", text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_from_a_word_processor_loads(tmp_path, encoding):
    path = tmp_path / "typed.toml"
    path.write_bytes("Extends = “Znutar”\r\nname = “Café”\r\n".encode(encoding))
    assert levels.load(path).level.name == "Café"


def test_a_setting_is_toml_and_a_bare_word_is_a_string():
    level = with_settings("rules.monster_movement=free", "rules.monsters_must_exceed=False", 'crew.doc.start=["c1"]')
    assert (level.options.free_movement, level.options.monsters_must_exceed) == (True, False)
    assert level.crew["doc"].start == ("c1",)


def test_the_last_setting_wins_and_none_outlives_its_load():
    assert with_settings("crew.doc.con=1", "Crew.Doc.Con = 2").crew["doc"].con == 2
    assert with_settings().crew["doc"].con == 11


def test_a_count_of_zero_takes_a_chit_out():
    chits = [str(chit) for chit in with_settings("effects.grow=0", "effects.stun99=2").cup]
    assert (chits.count("grow"), chits.count("stun99")) == (0, 2)


def test_false_takes_out_a_crew_member_or_a_weapon():
    level = with_settings("crew.doc=false", "weapons.knife=false")
    assert (len(level.crew), len(level.weapons)) == (21, 11)


def test_a_lone_origin_needs_no_list():
    assert with_settings("outbreak.origins=lab").origins == ("lab",)


@pytest.mark.parametrize(
    ("setting", "message"),
    [("con", "dotted.key=VALUE"), ("name=", "dotted.key=VALUE"), ("a=[1", "not valid TOML"), ("extends=x", "--level")],
)
def test_a_malformed_setting_is_refused(setting, message):
    with pytest.raises(InputError, match=f"--set .*{message}"):
        with_settings(setting)
