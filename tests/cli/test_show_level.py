from pathlib import Path

import pytest

CORNERED = """extends = "skirmish"
[position]
crew = { doc = "sick" }
monsters = [{ stage = "adult", area = "hold" }]
effects = { knife = "%s" }
"""


def test_a_built_in_level_is_listed_and_drawn(znutar):
    shown = znutar("show", "skirmish", "--png", "ship.png", "--json").json
    assert (shown["starts"]["doc"], shown["origins"]) == (["sick", "galley"], ["hold", "mail", "garden"])
    assert Path("ship.png").read_bytes().startswith(b"\x89PNG")


def test_a_fixed_position_is_shown_without_its_secrets(znutar):
    pictures = set()
    for effect in ("kill5", "grow"):
        Path("cornered.toml").write_text(CORNERED % effect, encoding="utf-8")
        shown = znutar("show", "cornered.toml", "--png", "ship.png", "--json").json
        assert (shown["starts"], shown["mixes"], shown["origins"]) == ({"doc": ["sick"]}, [{"adult": 1}], [])
        pictures.add(Path("ship.png").read_bytes())
    assert len(pictures) == 1


def test_an_origin_where_crew_may_start_is_pointed_out(znutar):
    assert "Parcel Hold: never drawn" in znutar("show", "skirmish", "--set", "crew.doc.start=hold").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["empty.toml"], "the file is empty"),
        (["skirmsh"], "skirmish"),
        (["skirmish", "--set", "map.bow=brige"], "bridge"),
        (["skirmish", "--set", "deal_order=3"], "deal_order"),
        (["skirmish", "--secrets"], "--secrets"),
        (["game.json", "--set", "map.bow=bridge"], "--set"),
        (["mine.toml", "--png", "mine.toml"], "would be lost"),
    ],
)
def test_bad_input_is_refused_with_its_cause(znutar, words, cause):
    Path("mine.toml").write_text(CORNERED % "grow", encoding="utf-8")
    Path("empty.toml").touch()
    refusal = znutar("show", *words)
    assert (refusal.code, cause in refusal.err) == (2, True)
