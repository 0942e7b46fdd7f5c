import pytest

import assets
import levels
from game.model.endings import Result
from znutar.lab.games import Setup, play_game

NAMES = sorted(levels.built_in_names())


def played(name, games):
    setup = Setup.of(levels.load(name), "heuristic", "heuristic", 1.0, seed=7)
    return [play_game(setup, game, keep=True) for game in range(games)]  # Keeping a game checks its decisions.


def test_each_level_has_its_own_name_and_line():
    assert {"last_stand", "skirmish", "znutar"} <= set(NAMES)
    loaded = [levels.load(name) for name in NAMES]
    assert len({one.level.name for one in loaded}) == len(NAMES)
    assert len({one.about for one in loaded if one.about}) == len(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_the_drawing_fits_the_graph(name):
    blueprint = levels.load(name)
    assert blueprint.drawing_notes() == []
    assert not blueprint.deck.automatic


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_to_a_result(name):
    for record in played(name, 2):
        assert record.error is None
        assert record.result in (Result.CREW, Result.MONSTERS, Result.DRAW)


@pytest.mark.parametrize("name", ["last_stand", "skirmish"])
def test_either_side_can_win(name):
    assert {Result.CREW, Result.MONSTERS} <= {record.result for record in played(name, 16)}


def test_the_last_stand_outlasts_its_opening():
    assert min(record.turns for record in played("last_stand", 16)) > 2


def test_every_prop_is_drawn_and_used():
    rooms = [room for name in NAMES for room in levels.load(name).deck.rooms.values()]
    assert {prop for room in rooms for prop in room.props} == set(assets.names("ship"))


def test_the_skirmish_borrows_the_znutars_ids_and_so_its_art():
    small, standard = levels.load("skirmish").level, levels.load("znutar").level
    assert set(small.crew) <= set(standard.crew)
    assert set(small.weapons) <= set(standard.weapons)
