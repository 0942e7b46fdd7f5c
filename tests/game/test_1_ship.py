from game.model.ship import Area, Ship
from tests.support.scripted import blueprint

SHIP = blueprint().level.ship


def test_distance_counts_hatches_and_openings_alike():
    assert [SHIP.distance["sensor1"][area] for area in ("sensor1", "c1", "c2", "c3", "c4")] == [0, 1, 2, 3, 4]


def test_a_section_is_the_areas_joined_by_openings():
    assert SHIP.section["c1"] == ("c1", "c2", "c3")
    assert SHIP.section["s1"] == ("c4", "c5", "s1")


def test_a_room_is_a_section_of_its_own():
    assert all(SHIP.section[area] == (area,) for area, about in SHIP.areas.items() if not about.corridor)


def test_sight_covers_the_area_its_links_and_its_lane():
    assert set(SHIP.sight["c1"]) == {"c1", "sensor1", "q_fore", "probe_control", "c2", "c3"}


def test_sight_goes_through_a_hatch_and_down_the_lane_behind_it():
    assert set(SHIP.sight["lab"]) == {"lab", "c5", "c4"}


def test_an_opening_shows_the_next_area_but_not_its_lane():
    assert "c4" in SHIP.sight["s1"]
    assert "c5" not in SHIP.sight["s1"]


def test_sight_need_not_be_mutual():
    assert "c3" in SHIP.sight["sensor1"]
    assert "sensor1" not in SHIP.sight["c3"]


def test_a_walk_goes_the_long_way_round_a_stop():
    ring = Ship({area: Area(area) for area in "abcde"}, list(zip("abcde", "bcdea", strict=True)))
    assert ring.path("a", "c", 3, set()) == ("a", "b", "c")
    assert ring.path("a", "c", 3, {"b"}) == ("a", "e", "d", "c")
    assert ring.path("a", "c", 2, {"b"}) is None
