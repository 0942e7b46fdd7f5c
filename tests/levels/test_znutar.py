import pickle
from collections import Counter

import levels
from game.pieces import STAGES

ZNUTAR = levels.load()
LEVEL = ZNUTAR.level


def test_the_znutar_has_45_areas_and_57_links():
    links = {frozenset(link) for link in (*LEVEL.ship.hatches, *LEVEL.ship.openings)}
    assert (len(LEVEL.ship.areas), len(links)) == (45, 57)


def test_the_crew_are_three_bands_of_seven_ranked_by_con_and_the_mascot():
    assert Counter(member.band for member in LEVEL.crew.values()) == {1: 7, 2: 7, 3: 7, None: 1}
    cons = [[member.con for member in LEVEL.crew.values() if member.band == band] for band in (1, 2, 3)]
    assert min(cons[0]) >= max(cons[1])
    assert min(cons[1]) >= max(cons[2])


def test_29_weapons_of_12_kinds_draw_from_14_chits():
    assert (sum(len(weapon.start) for weapon in LEVEL.weapons.values()), len(LEVEL.weapons)) == (29, 12)
    assert len(LEVEL.cup) == 14


def test_the_monsters_numbers():
    numbers = [(stats.move, stats.dice, stats.con, stats.supply) for stats in map(LEVEL.stages.get, STAGES)]
    assert numbers == [(0, 0, 5, 19), (0, 1, 8, 22), (1, 2, 12, 18), (2, 4, 16, 12)]


def test_every_built_in_level_loads():
    assert "znutar" in levels.built_in_names()
    assert all(levels.load(name).level.name for name in levels.built_in_names())


def test_a_blueprint_pickles_with_its_overrides_and_secrets():
    again = pickle.loads(pickle.dumps(levels.load(settings=["crew.doc.con=3", "position.effects.gas=grow"])))
    assert (again.level.crew["doc"].con, str(again.effects["gas"])) == (3, "grow")
