import random
from itertools import combinations, pairwise

import pytest

from game.model.ship import Area, Ship
from levels.deck import Box, deck_plan
from levels.deck.geometry import contains


def ship_of(count, links):
    return Ship({f"a{n}": Area(f"Room {n}") for n in range(count)}, [(f"a{a}", f"a{b}") for a, b in links])


def rambling(count):
    dice = random.Random(count)
    links = {(dice.randrange(max(0, n - 6), n), n) for n in range(1, count) for _ in range(1 + (n % 4 == 0))}
    return ship_of(count, sorted(links))


SHIPS = {
    "one room": lambda: ship_of(1, []),
    "a pair": lambda: ship_of(2, [(0, 1)]),
    "two halves": lambda: ship_of(4, [(0, 1), (2, 3)]),
    "a ring": lambda: ship_of(6, [*pairwise(range(6)), (5, 0)]),
    "a star": lambda: ship_of(20, [(0, n) for n in range(1, 20)]),
    "all linked": lambda: ship_of(8, combinations(range(8), 2)),
    "45 areas": lambda: rambling(45),
    "500 areas": lambda: rambling(500),
}


@pytest.fixture(scope="module", params=SHIPS)
def mapped(request):
    ship = SHIPS[request.param]()
    return ship, deck_plan(ship, None, {})


def test_every_area_has_a_room_of_its_own_inside_the_hull(mapped):
    ship, deck = mapped
    assert list(deck.rooms) == list(ship.areas)
    boxes = [Box.around(room.walls) for room in deck.rooms.values()]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(contains(deck.hull, corner) for box in boxes for corner in box.corners)


def test_every_link_has_a_passage_that_joins_its_rooms_and_enters_no_room(mapped):
    ship, deck = mapped
    assert [door.link for door in deck.doors] == list(ship.hatches)
    floors = {area: Box.around(room.walls) for area, room in deck.rooms.items()}
    insides = [floor.grown(-0.01) for floor in floors.values()]
    for door in deck.doors:
        for area, end in zip(door.link, (door.passage[0], door.passage[-1]), strict=True):
            assert contains(floors[area].grown(0.01).corners, end)
        for leg in map(Box.around, pairwise(door.passage)):
            assert not any(leg.overlaps(inside) for inside in insides)


def test_most_linked_rooms_lie_side_by_side():
    deck = deck_plan(rambling(45), None, {})
    assert sum(len(door.passage) == 2 for door in deck.doors) > len(deck.doors) / 2


def test_a_ship_always_gets_the_same_map():
    assert deck_plan(rambling(30), None, {}) == deck_plan(rambling(30), None, {})


@pytest.mark.parametrize("direction", [1, -1])
def test_centres_decide_which_way_round_the_map_lies(direction):
    deck = deck_plan(ship_of(3, [(0, 1), (1, 2)]), None, {f"a{n}": (50 + direction * 20 * n, 50) for n in range(3)})
    assert sorted(deck.rooms, key=lambda area: direction * deck.rooms[area].space.left) == ["a0", "a1", "a2"]


@pytest.mark.parametrize("centres", [{"a0": (5, 5)}, {f"a{n}": (5, 5) for n in range(6)}, {"gone": (1, 1)}])
def test_few_or_useless_centres_do_no_harm(centres):
    deck = deck_plan(rambling(6), None, centres)
    assert len({room.walls for room in deck.rooms.values()}) == 6


@pytest.mark.parametrize("bow", ["a0", "a7", "a19"])
@pytest.mark.parametrize("centred", [False, True])
def test_the_bow_is_in_front(bow, centred):
    rooms = deck_plan(rambling(20), None, {f"a{n}": (n % 3, n) for n in range(20 * centred)}, bow).rooms
    assert rooms[bow].space.left == min(room.space.left for room in rooms.values())
    assert len({room.walls for room in rooms.values()}) == 20


@pytest.mark.parametrize("centres", [{}, {f"a{n}": (n, 0) for n in range(12)}, {f"a{n}": (0, n) for n in range(12)}])
@pytest.mark.parametrize(("bow", "stern"), [("a0", "a11"), ("a11", "a0")])
def test_the_ship_lies_behind_its_bow(centres, bow, stern):
    deck = deck_plan(ship_of(12, pairwise(range(12))), None, centres, bow)
    assert deck.rooms[bow].space.left < deck.bounds.centre[0] < deck.rooms[stern].space.right
