from pathlib import Path

FAULTY = """
extends = "znutar"
rules.max_turn = 5
areas.attic = {}
crew.doc.start = ["sik"]
effects.fragments = 0
monsters.adult.supply = 1
position.monsters = [{ stage = "adult", area = "c1" }, { stage = "adult", area = "c2" }]
"""


def test_every_fault_in_a_level_is_reported_at_once(znutar):
    Path("my level.toml").write_text(FAULTY)
    run = znutar("check", "my level.toml")
    causes = ["nearest is 'max_turns'", "not linked", "nearest is 'sick'", "too few chits", "over the supply"]
    assert (run.code, len(run.err.splitlines())) == (2, len(causes))
    assert all(cause in run.err for cause in causes)


def test_a_level_that_has_outgrown_its_drawing_is_sound_with_a_note(znutar):
    Path("level.toml").write_text(
        'extends = "znutar"\nmap.openings = [["c1", "c2"], ["c2", "c3"], ["c1", "c5"], ["n1", "n2"], ["e2", "e3"]]'
    )
    found = znutar("check", "level.toml", "--json").json
    assert (found["kind"], "automatically" in found["notes"][0]) == ("level", True)


def test_a_save_is_known_by_its_contents(znutar):
    znutar("mail", "new", "game.dat", "--no-map")
    assert znutar("check", "game.dat", "--json").json["kind"] == "save"
    Path("game.dat").write_text(
        Path("game.dat").read_text().replace('"area":"c4"', '"area":"c9"').replace('"home":"lab"', '"home":"c9"')
    )
    assert "no 'c9' among its areas" in znutar("check", "game.dat").err


def test_a_prop_that_has_no_drawing_is_named(znutar, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "znutar"\ndeck.rooms.lab.props = ["crats"]')
    assert znutar("check", "mine.toml", "--json").json["notes"] == ["there is no prop 'crats', so it is left out"]
