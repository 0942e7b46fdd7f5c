"""What docs/designers/own-bots.md promises to a user's own bot."""

import re
from pathlib import Path

from game.chance import Dice
from game.decisions import Orders
from tests.support.scripted import position, punch

PAGE = next(Path(__file__).parents[2].glob("docs/**/own-bots.md")).read_text(encoding="utf-8")


def test_the_look_ahead_example_finds_the_punch():
    example = {}
    exec(re.search(r"## Looking ahead.*?```python\n(.*?)```", PAGE, re.DOTALL)[1], example)
    view = position({"robot": "lab"}, "egg lab, adult bridge1").view
    orders = example["LookAhead"]().complete(view, Orders(), ["robot"], Dice.seeded(1))
    assert orders.orders["robot"].action == punch(1).action


def test_the_documented_names_mean_what_the_page_says():
    view = position({"doc": "lab"}, "adult lab", holding={"doc": "extinguisher"}).view
    level, ship = view.level, view.level.ship
    named = re.findall(r"^\| `(view|level|ship)\.(\w+)", PAGE, re.MULTILINE)
    owners = {"view": view, "level": level, "ship": ship}
    assert len(named) >= 16 and all(hasattr(owners[owner], name) for owner, name in named)

    doc, monster = view.crew["doc"], view.monsters[1]
    assert (doc.area, doc.stun, doc.weapon.kind) == ("lab", 0, "extinguisher")
    assert (monster.number, monster.stage, monster.area, monster.stun) == (1, "adult", "lab", 0)
    assert not view.known and not view.fenced()
    assert all(weapon.kind in level.weapons for lying in view.floor.values() for weapon in lying)
    stats, adult = level.crew["doc"], level.stages["adult"]
    assert stats.has_hands and set(stats.start) <= set(ship.neighbours)
    assert min(stats.move, stats.dice, stats.con, adult.move, adult.dice, adult.con, adult.supply) > 0
    assert {weapon.hits for weapon in level.weapons.values()} == {"one", "area", "section"}
    assert level.weapons["fuel"].on_crew and level.weapons["extinguisher"].on_crew is None
    assert "lab" in level.in_reach("extinguisher", "lab") and "lab" in level.blast("extinguisher", "lab")
    beside = ship.neighbours["lab"][0]
    assert ship.distance["lab"][beside] == ship.distance_to_nearest(["lab"])[beside] == 1
    assert set(ship.walks("lab", 3, set(ship.neighbours["lab"]))) == {"lab", *ship.neighbours["lab"]}
