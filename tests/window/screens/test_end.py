import pytest

from game.model.endings import Ending, Result
from game.pieces import Side
from game.rules import ending
from tests.support.screens import bots_game, keep
from znutar.window.play.scene import PlayScene
from znutar.window.screens.end import EndScene
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.standings import census_by_turn, rematch
from znutar.window.screens.title import TitleScene


def finish(window, conceding=Side.MONSTERS):
    keep(session := bots_game(conceding=conceding, players=3), "game")
    window.presses("More", "Load", "saves:0")
    window.wait_for(lambda: isinstance(window.scene, EndScene))
    return session


@pytest.mark.parametrize("conceding", Side)
def test_only_a_crew_win_crowns_the_top_player(window, conceding):
    finish(window, conceding)
    assert [standing.crowned for standing in window.scene.standings] == [conceding is Side.MONSTERS, False, False]


def test_the_secrets_come_out(window):
    view = finish(window).view
    untried = [weapon.name for kind, weapon in view.level.weapons.items() if kind not in view.known]
    assert view.known
    assert sorted(row.text for row in window.scene.undiscovered) == sorted(untried)
    assert window.scene.seed == 3


def test_the_chart_has_one_point_for_each_turn():
    session = bots_game()
    census, view = census_by_turn(session), session.view
    assert [point.turn for point in census] == list(range(len(census)))
    assert census[0].monsters
    assert census[-1][1:] == (len(view.crew), len(view.monsters))


def test_a_rematch_keeps_the_seats_and_scores_but_not_the_seed(window):
    old = finish(window)
    window.press("Rematch")
    new = window.session
    assert [seat.name for seat in new.seats.players] == [seat.name for seat in old.seats.players]
    assert [seat.carried for seat in new.seats.players] == [float(n) for n in ending.scores(old.view).values()]
    assert new.seed_and_effects(early=True)[0] != 3
    assert rematch(new).seats.player(1).carried > new.seats.player(1).carried


def test_every_way_out_leads_where_it_says(window):
    finish(window)
    for key, scene in (
        ("Replay", ReplayScene),
        ("Back", EndScene),
        ("Final board", PlayScene),
        ("Result", EndScene),
        ("Title", TitleScene),
    ):
        window.press(key)
        assert isinstance(window.scene, scene)
    assert not window.scene.autosave, "looking at a finished game must not replace the autosave"


def test_the_legend_claims_no_peak_since_numbers_peak_in_mid_turn(window, written):
    first, *_, last = census_by_turn(finish(window))
    window.press("Scores")
    assert f"Monsters: from {first.monsters} to {last.monsters}" in written


def test_an_ending_that_the_window_has_never_heard_of_is_shown(window, written):
    session = bots_game()
    session.view.ending = Ending("truce", Result.DRAW, "Both sides sit down to tea.")
    window.app.push(EndScene(window.app, session, print))
    window.frame()
    assert any("Both sides sit down to tea." in line for line in written)
