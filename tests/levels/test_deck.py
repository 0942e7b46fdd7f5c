import subprocess
import sys
import tomllib
from itertools import combinations, pairwise, permutations
from math import dist
from pathlib import Path

import pytest
from pydantic import ValidationError

import levels
from game.model.ship import Area, Ship
from levels.deck import DeckTable, deck_plan, misfits
from levels.deck.geometry import between, contains, cross, overlap, walls

FOLDER = Path(levels.__file__).parent
LEVEL = tomllib.loads((FOLDER / "znutar.toml").read_text(encoding="utf-8"))
SHIP = Ship(
    {area: Area(about["name"], about.get("corridor", False)) for area, about in LEVEL["areas"].items()},
    [tuple(link) for link in LEVEL["map"]["hatches"]],
    [tuple(link) for link in LEVEL["map"]["openings"]],
)
DRAWING = DeckTable.model_validate(LEVEL["deck"])
DECK = deck_plan(SHIP, DRAWING, {})
PAIR = Ship({"a": Area("Hold"), "b": Area("Bridge")}, [("a", "b")])


def on_a_wall(polygon, point):
    return any(dist(a, point) + dist(point, b) - dist(a, b) < 1e-6 for a, b in walls(polygon))


def boxes(**rooms):
    return DeckTable.model_validate({"rooms": {area: {"box": box} for area, box in rooms.items()}})


def test_the_znutar_uses_its_own_drawing():
    assert misfits(SHIP, DRAWING) == []
    assert not DECK.automatic
    assert list(DECK.rooms) == list(SHIP.areas)


def test_each_link_has_one_door_of_its_kind_and_there_are_no_others():
    links = [(link, "hatch") for link in SHIP.hatches] + [(link, "opening") for link in SHIP.openings]
    assert len(DECK.doors) == 57
    assert sorted((door.link, door.kind) for door in DECK.doors) == sorted(links)


def test_each_door_is_on_a_wall_of_its_two_areas_and_of_no_other():
    for door in DECK.doors:
        (gap,) = door.gaps
        assert dist(*gap) >= 2
        for point in (*gap, between(*gap, 0.5)):
            assert {area for area, room in DECK.rooms.items() if on_a_wall(room.walls, point)} == set(door.link)


def test_no_rooms_overlap():
    for one, other in combinations(DECK.rooms, 2):
        assert not overlap(DECK.rooms[one].walls, DECK.rooms[other].walls), (one, other)


def test_the_rooms_and_windows_are_inside_the_hull():
    for area, room in DECK.rooms.items():
        assert all(contains(DECK.hull, corner) for corner in room.walls), area
    for window in DECK.windows:
        assert contains(DECK.hull, window)
        assert DECK.area_at(window) is None


def test_a_name_and_the_pieces_each_have_their_own_floor():
    for area, room in DECK.rooms.items():
        assert not room.label.overlaps(room.space)
        assert {DECK.area_at(corner) for corner in (*room.label.corners, *room.space.corners)} == {area}


def test_a_walk_passes_through_no_wall_but_at_its_doors():
    for middle, neighbours in SHIP.neighbours.items():
        for first, last in permutations(neighbours, 2):
            path = [first, middle, last]
            line = DECK.walk(path, DECK.rooms[first].space.centre, DECK.rooms[last].space.centre)
            legs = list(pairwise(line))
            assert list(dict.fromkeys(DECK.area_at(between(*leg, 0.5)) for leg in legs)) == path
            assert not any(cross(leg, wall) for leg in legs for area in path for wall in walls(DECK.rooms[area].walls))


def test_a_walk_between_unlinked_areas_still_arrives():
    start, end = (DECK.rooms[area].space.centre for area in ("sensor1", "engine"))
    line = DECK.walk(["sensor1", "engine"], start, end)
    assert (line[0], line[-1]) == (start, end)


@pytest.mark.parametrize(
    ("rooms", "fault"),
    [
        ({"a": [0, 0, 9, 9]}, "b is not drawn"),
        ({"a": [0, 0, 9, 9], "b": [9, 0, 18, 9], "c": [18, 0, 27, 9]}, "c is drawn but is no area"),
        ({"a": [0, 0, 9, 9], "b": [10, 0, 18, 9]}, "share no wall"),
        ({"a": [0, 0, 9, 9], "b": [9, 8, 18, 17]}, "share no wall"),
        ({"a": [0, 0, 9, 9], "b": [5, 0, 18, 9]}, "a and b overlap"),
        ({"a": [0, 0, 9, 9], "b": [0, 0, 9, 9]}, "a and b overlap"),
        ({"a": [0, 0, 9, 9], "b": [9, 0, 11, 9]}, "b is too small"),
    ],
)
def test_a_drawing_that_does_not_fit_says_why_and_gives_way_to_an_automatic_map(rooms, fault):
    assert any(fault in misfit for misfit in misfits(PAIR, boxes(**rooms)))
    assert deck_plan(PAIR, boxes(**rooms), {}).automatic


def test_a_drawing_with_no_hull_gets_one():
    deck = deck_plan(PAIR, boxes(a=[0, 0, 9, 9], b=[9, 0, 18, 9]), {})
    assert not deck.automatic
    assert all(contains(deck.hull, corner) for room in deck.rooms.values() for corner in room.walls)


@pytest.mark.parametrize(
    "room",
    [
        {},
        {"box": [0, 0, 9, 9], "walls": [[0, 0], [9, 0], [0, 9]]},
        {"box": [9, 0, 0, 9]},
        {"box": [0, 0, 9, float("nan")]},
        {"box": [0, 0, 9, 9], "colour": "red"},
        {"box": [0, 0, 9, 9], "floor": "lava"},
        {"box": [0, 0, 9, 9], "props": ["../app"]},
        {"box": [0, 0, 9, 9], "prop": ["bunk"]},
    ],
)
def test_a_badly_written_room_is_refused(room):
    with pytest.raises(ValidationError):
        DeckTable.model_validate({"rooms": {"a": room}})


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, levels.deck; print({'numpy', 'scipy', 'pygame'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=FOLDER.parent, text=True).strip() == "set()"
