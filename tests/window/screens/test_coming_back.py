from datetime import date

import pygame
import pytest

import levels
from game.decisions import Concede
from game.pieces import Side
from tests.support.campaign import play_out
from tests.support.table import submit
from znutar.session import Session, daily
from znutar.storage import progress
from znutar.storage.progress import Caveat
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens import game
from znutar.window.screens.briefing import BriefingScene
from znutar.window.screens.choices import level_names
from znutar.window.screens.end import EndScene
from znutar.window.screens.replay import ReplayScene


@pytest.fixture(autouse=True)
def _monday(campaign, monkeypatch):
    monkeypatch.setattr(daily, "today", lambda: date(2026, 12, 28))


def lead(window) -> str:
    return window.scene.entries()[0].text


def finish(window, *, win: bool) -> None:
    window.wait_for(lambda: window.scene.planner)
    controller = window.scene.controller
    controller.submit(window.session.everyone(), window.session.draft if win else Concede(Side.CREW))
    window.wait_for(lambda: isinstance(window.scene, EndScene))
    window.frame()


def leave(window) -> None:
    window.press("Menu")
    window.choose("Back to the title")


def test_two_enters_take_a_newcomer_through_the_briefing_into_the_first_mission(window, written):
    window.key(pygame.K_RETURN)
    assert {"Mission 1: Wake Up", "Something is ticking in the lab.", "Kill nine"} <= written
    window.key(pygame.K_RETURN)
    assert window.session.view.level.name == "Wake Up"


def test_the_campaign_leads_from_mission_to_mission_and_keeps_the_medals(window, written):
    window.presses("First mission", "Begin")
    finish(window, win=False)
    assert {"Mission failed", "Medals: 0 of 3"} <= written
    window.presses("Try again", "Begin")
    finish(window, win=True)
    assert {"Medals: 2 of 3", "Your first win here!"} <= written
    window.press("Title")
    assert (lead(window), window.scene.entries()[0].about) == ("Next mission", "Mission 2: Stay Up")
    window.presses("Missions", "wake")
    assert window.scene.held == {0, 2}
    window.press("Begin")
    finish(window, win=True)
    assert "Earned again" in written
    window.presses("Next mission", "Begin")
    finish(window, win=True)
    window.press("Missions")
    assert "2 of 2 won, and 4 of 6 medals" in written


def test_a_mission_begun_elsewhere_is_briefed_and_its_menu_briefs_again(window):
    game.begin(window.app, Session.new(levels.load("stay"), Seats.of()))
    assert isinstance(window.scene, BriefingScene)
    window.frame()
    window.presses("Begin", "Menu")
    window.choose("Briefing")
    window.press("Begin")
    assert isinstance(window.scene, PlayScene)


def test_missions_are_not_among_the_new_games_levels():
    assert not {"wake", "stay"} & level_names().keys()


def test_the_daily_challenge_is_continued_then_practised_and_never_shows_its_seed(window, written):
    window.presses("Daily challenge", "Play")
    window.wait_for(lambda: window.scene.planner)
    seed, played = window.session.seed_and_effects(early=True)[0], window.session.history
    leave(window)
    assert lead(window) == "Continue"
    window.presses("Daily challenge", "Play")
    assert window.session.history == played
    assert str(seed) not in progress.path().read_text()
    finish(window, win=False)
    window.presses("Title", "Daily challenge")
    assert (window.scene.week[0].note, "Practise" in written) == ("Lost", True)
    window.press("Play")
    assert window.session.record().sealed.practice
    assert not any(str(seed) in line for line in written)


def test_the_history_replays_a_game_and_says_when_the_replay_is_gone(window):
    game.begin(window.app, Session.new(levels.load("wake"), Seats.of(), 7), briefed=True)
    finish(window, win=True)
    assert "not kept: the seed was chosen" in window.scene.achievement.footer
    window.presses("Title", "History")
    assert (window.scene.games[0].note, window.scene.bests) == ("Won", [])
    window.press("games:0")
    assert isinstance(window.scene, ReplayScene)
    progress.load().games[0].replay.unlink()
    window.presses("Back", "games:0")
    assert "replay is gone" in window.toast


def test_a_game_is_recorded_though_the_window_closes_before_its_ending_is_shown(window):
    game.begin(window.app, session := Session.new(levels.load("wake"), Seats.of()), briefed=True)
    window.scene.controller.let_ai_finish()
    submit(session, session.bots_part().run())
    window.app.quit()
    assert [it.caveats for it in progress.load().games] == [(Caveat.AI_PLAYED,)]


def test_looking_at_a_finished_game_records_nothing(window):
    game.begin(window.app, play_out(Session.new(levels.load("wake"), Seats.of())))
    window.wait_for(lambda: isinstance(window.scene, EndScene))
    assert not progress.load().games


def test_a_later_versions_progress_stops_no_game_and_is_left_alone(window):
    progress.path().write_text(later := '{"kind": "znutar-progress", "format": 9}')
    window.presses("Daily challenge", "Play")
    assert "practice" in window.toast
    finish(window, win=False)
    window.presses("Title", "History")
    assert "newer version" in window.scene._trouble
    assert progress.path().read_text() == later


def test_the_rarer_options_wait_behind_one_button(window):
    rarer = {"Load", "Replay", "Rules", "Settings"}
    assert not rarer & window.scene.ui.controls.keys()
    window.press("More")
    assert rarer <= window.scene.ui.controls.keys()
    window.key(pygame.K_ESCAPE)
    assert lead(window) == "First mission"


def test_the_missions_screen_leads_to_the_monsters_lesson(window):
    window.press("Missions")
    window.press("Learn the monsters' side")
    window.wait_for(lambda: window.scene.planner)
    assert window.scene.note().startswith("You are the green things.")
