from itertools import cycle

import pytest

import levels
from game import modules
from znutar.window.play.questions import QuestionDialog
from znutar.window.screens.replay import ReplayScene


@pytest.mark.parametrize("system", modules.SYSTEMS)
def test_a_person_plays_a_whole_game_by_mouse(game, system):
    game.start(levels.load("skirmish", [f"system={system}"]))
    replies, answered = cycle(("Yes", "No")), 0
    while not game.session.view.ending:
        if isinstance(game.app.scene, QuestionDialog):
            game.press(next(replies))
            answered += 1
        elif game.dialog:
            game.press(game.app.scene.buttons[0][0])
        elif game.scene.planner and not game.session.view.question:
            game.press("Suggest")
            game.press("finish")
        game.frame(0.7)  # Part of the way into the playback, so that its beats are drawn too.
        game.frame(60)
    assert answered
    game.switch(replay := ReplayScene(game.app, game.session))
    game.frame()
    game.press("play")
    while replay.cursor.playing:
        game.frame(4.3)
    assert replay.cursor.view.ending
