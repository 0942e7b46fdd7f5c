from pathlib import Path

LEVEL = """extends = "znutar"
reinforcements = [{ turn = 2, crew = { sarge = "pool" } }]
crew.doc.con = 1
[position]
crew = { doc = "c1" }
monsters = [{ stage = "adult", area = "c1" }]
"""


def test_the_crew_have_their_turn_even_while_all_of_them_are_still_to_come(znutar):
    Path("late.toml").write_text(LEVEL, encoding="utf-8")
    report = znutar("mail", "new", "game.json", "--level", "late.toml", "--no-map", "--letters", "out").out
    assert "turn 1, the crew to play" in report
    Path("orders.txt").write_text("Sarge: move e3", encoding="utf-8")
    assert "Sarge has not arrived yet" in znutar("mail", "turn", "game.json", "orders.txt", "--no-map").err
    Path("orders.txt").write_text("", encoding="utf-8")
    position = znutar("mail", "turn", "game.json", "orders.txt", "--no-map", "--json").json
    assert (position["turn"], position["next"], list(position["crew"])) == (2, "crew", ["sarge"])
