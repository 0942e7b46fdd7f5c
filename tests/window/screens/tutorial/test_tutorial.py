import random

import pygame
import pytest

from game.decisions import Concede
from game.model.endings import Result
from game.pieces import Side
from tests.support.window import PlayDriver
from znutar.session.autosave import saves_folder
from znutar.window.screens.title import TitleScene
from znutar.window.screens.tutorial import scene


class Pupil(PlayDriver):
    def enrol(self) -> None:
        self.app.push(TitleScene(self.app))
        self.frame()
        self.press("Tutorial")
        self.press("Let's go")
        self.scene = self.app.scene
        self.session = self.scene.controller.session
        self.settle()

    def obey(self) -> str:
        """Click where the arrow points."""
        note = self.scene.tutor.note
        target = scene.locate(self.scene, note)
        assert target, note
        self.click(target.center)
        if self.dialog == "Are you sure?":
            self.press("Go ahead")
        self.settle()
        return note.text

    def obey_to_the_end(self) -> list[str]:
        notes = []
        while not self.session.view.ending:
            notes.append(self.obey())
            assert notes[-6:] != notes[-1:] * 6, "the coach is stuck"
            assert len(notes) < 300
        self.settle()
        return notes


@pytest.fixture
def pupil():
    driver = Pupil()
    driver.enrol()
    yield driver
    driver.app.close()


def test_following_the_coach_teaches_everything_and_wins(campaign, pupil):
    said = "\n".join(pupil.obey_to_the_end())
    assert (pupil.session.view.result, pupil.session.view.turn) == (Result.CREW, 3)
    lessons = ("can grab", "lit area", "being eaten", "Nobody knows", "Drop", "Gang up", "Undo", "last Egg", "Suggest")
    places = [said.index(lesson) for lesson in lessons]
    assert places == sorted(places) and said.count("is in danger!") == 1
    assert not saves_folder().exists()
    pupil.press("Play a real game")
    pupil.press("Begin")
    assert pupil.app.scene.view.level.name == "Wake Up"


def test_the_coach_goes_back_when_an_order_is_undone(pupil):
    pupil.obey()
    grab = pupil.obey()
    assert pupil.scene.tutor.note.text != grab
    pupil.key("z")
    assert pupil.scene.tutor.note.text == grab


def test_the_first_lessons_do_not_wait_for_the_odds(pupil, monkeypatch):
    monkeypatch.setattr(pupil.app.forecaster, "estimate", lambda *_, **__: None)
    pupil.obey()
    assert pupil.scene.marks.rough and "can grab" in pupil.scene.tutor.note.text


def test_a_loser_may_try_again_or_leave_and_the_autosave_is_untouched(pupil):
    saves_folder().mkdir(parents=True, exist_ok=True)
    (saves_folder() / "autosave.json").write_text("mine")
    pupil.submit(Concede(Side.CREW))
    pupil.settle()
    assert pupil.dialog == "Not this time"
    assert "Try again" in pupil.app.scene.ui.controls
    pupil.press("Back to the title")
    assert isinstance(pupil.app.scene, TitleScene)
    assert (saves_folder() / "autosave.json").read_text() == "mine"


@pytest.mark.parametrize("seed", range(3))
def test_the_coach_takes_up_any_game_that_ignored_it(pupil, seed):
    chance = random.Random(seed)
    for _ in range(25):
        if pupil.session.view.ending:
            break
        if chance.random() < 0.6:
            pupil.click(chance.choice(pupil.scene.board.stacks).rect.center)
        else:
            pupil.key(chance.choice("nnzyste12w"))
        if pupil.dialog:
            pupil.key(pygame.K_RETURN)
        pupil.settle()
    pupil.obey_to_the_end()
    assert "Back to the title" in pupil.app.scene.ui.controls
