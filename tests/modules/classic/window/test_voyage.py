import pytest

import assets
import levels
from game.model.endings import Result
from game.modules.classic.events import CourseChosen, VoyagerDied, VoyageStep
from game.modules.classic.settings import settings_of
from znutar.modules import additions_of
from znutar.modules.classic.window.voyage import CourseScene, scene_of
from znutar.modules.classic.window.voyage_beats import StepBeat
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.playback.script import script
from znutar.window.screens.end import EndScene
from znutar.window.screens.load import progress
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.rules import RulesScene

ALL_IN_THE_BAY = """
crew = { captain = "cockboat", doc = "cockboat", cook = "cockboat" }
monsters = [{ stage = "egg", area = "sensor1" }]
"""


def flee(game, rest="", seed=1):
    game.start_from(ALL_IN_THE_BAY + rest, seed)
    game.key("n", "g")
    game.option("Launch Cockboat")
    game.end_turn()
    game.settle()


def sail(game):
    for _ in range(400):
        if isinstance(game.app.scene, EndScene):
            return game.app.scene
        if isinstance(game.app.scene, CourseScene):
            game.key("1")
        game.frame(3.1)
    raise AssertionError("the voyage is stuck")


def replay_to_the_end(game):
    game.press("Replay")
    replay = game.app.scene
    assert isinstance(replay, ReplayScene)
    game.press("play")
    while replay.cursor.playing:
        game.frame(4.3)
    assert replay.cursor.view.ending == game.session.view.ending


def test_each_step_has_its_own_picture():
    chart = settings_of(levels.load("classic").level).voyage
    assert {scene_of(step) for step in chart.values()} == set(assets.names("voyage"))


def test_a_voyage_is_steered_by_its_buttons_to_the_end_screen(game):
    flee(game)
    game.press("planet")
    assert CourseChosen("cockboat", 1, "planet") in game.scene.controller.events
    end, view = sail(game), game.session.view
    assert [row.text.split(":")[0] for row in end.verdict.rows[:2]] == ["The crew", "The monsters"]
    assert ("got home" in end.verdict.rows[2].text) == bool(view.survivors())
    assert end.standings[0].survivors == len(view.survivors())
    replay_to_the_end(game)


def test_each_step_is_one_postcard_which_shows_who_dies(game):
    flee(game, '[classic.voyage.7]\ntitle = "Plague"\ntext = "Ugh."\ndisease = 30\nroll = [12, 12, 12, 12, 12, 12]\n')
    before, told = game.session.view, len(game.scene.controller.events)
    game.press("home")
    events = game.scene.controller.events[told:]
    legs = [beat for beat, _ in script(additions_of(before.level), before, events) if isinstance(beat, StepBeat)]
    assert len(legs) == sum(isinstance(event, VoyageStep) for event in events)
    assert set(legs[0].card.dead) == {event.crew for event in events if isinstance(event, VoyagerDied)} != set()
    assert sail(game).verdict.rows[2].text == "The Cockboat was lost"


def test_the_menu_opens_over_a_choice_which_then_comes_back(game):
    flee(game)
    game.key("c", "m")
    assert game.scene.side.tab == "Crew"
    assert "Back to the title" in [row.text for row in game.app.scene.rows]
    game.press("Back to the game")
    game.frame()
    assert isinstance(game.app.scene, CourseScene)


@pytest.mark.parametrize(
    ("ship", "result", "headline"),
    [(1, Result.CREW, "The crew win on points!"), (999, Result.MONSTERS, "The green things win on points!")],
)
def test_the_headline_names_the_winner_and_not_who_has_the_ship(game, ship, result, headline):
    flee(game, f"[classic]\nvoyage = false\npoints = {{ ship = {ship}, wreck = 0 }}\n")
    end = sail(game)
    assert (game.session.view.result, end.headline) == (result, headline)
    assert end.verdict.story == "The ship fell to the monsters, and 3 of the crew survived."


def test_an_ai_game_is_watched_and_replayed_to_the_end(game):
    game.play(Session.new(levels.load("classic"), Seats.of(crew="heuristic"), 3))
    sail(game)
    replay_to_the_end(game)


def test_only_the_sides_have_points_and_a_player_has_a_score(game, written):
    flee(game, "[classic]\nvoyage = false\n")
    end = sail(game)
    game.press("Scores")
    written.clear()
    game.frame()
    sides = [row.text for row in end.verdict.rows[:2]]
    assert {text for text in written if "points" in text} == {end.headline, *sides}
    assert "score" in written
    scoring = next(
        chapter for chapter in RulesScene(game.app, game.session.view).chapters if chapter.title == "Scoring"
    )
    assert not any("point" in text for figure in scoring.figures for text in figure[1:])


def test_a_save_in_mid_voyage_says_so(game):
    flee(game)
    assert progress(game.session).endswith("3 crew have left the ship")
