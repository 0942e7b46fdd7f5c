import pytest

import levels
from game.pieces import Side
from tests.support.screens import bots_game
from tests.support.table import submit
from userinput.errors import InputError
from znutar.session import Session
from znutar.session.branching import branch
from znutar.storage.seats import Seats


def test_a_branch_keeps_what_was_known_and_no_secret():
    old = bots_game()
    before, new = old.record(), branch(old, 4, seed=1)
    seed, effects = new.seed_and_effects(early=True)
    assert new.history == old.history[:5]
    assert new.view.known
    assert new.view.known.items() <= effects.items()
    assert effects != before.sealed.effects
    assert not set(new.record().sealed.dice) & set(before.sealed.dice)
    assert seed is None
    assert old.record() == before


def test_an_effect_that_the_level_fixes_stays():
    old = Session.new(levels.load(settings=['position.effects={pistol="kill9"}']), Seats.of(), 1)
    assert str(branch(old, 0, seed=2).seed_and_effects(early=True)[1]["pistol"]) == "kill9"


def test_a_branch_is_saved_opened_and_undone(tmp_path):
    new = branch(bots_game(), 3, seed=1)
    start = new.view.snapshot()
    submit(new, new.advice(new.draft).run())
    new.save(path := tmp_path / "branch.json")
    opened = Session.open(path)
    assert opened.record() == new.record()
    opened.undo()
    assert opened.view.snapshot() == start


def test_people_get_their_seats_back():
    old = Session.new(levels.load(), Seats.of(2), 1)
    old.advance()
    submit(old, old.draft)
    for player in (1, 2):
        old.reseat(player, "heuristic")
    assert branch(old, 0).seats.ids(human=True) == [1, 2]


def test_in_a_game_of_bots_a_person_takes_the_side_to_move():
    assert [branch(bots_game(), place).seats.ids(human=True) for place in (2, 3)] == [[None], [1]]


def test_nothing_is_played_on_from_the_end():
    old = bots_game(conceding=Side.CREW)
    with pytest.raises(InputError, match="the game is over here"):
        branch(old, len(old.history) - 1)
