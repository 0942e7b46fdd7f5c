import random

import pygame
import pytest

from game.decisions import Answer, Attacks, Deployment, Growth, Moves, Orders, Outbreak
from game.model import endings
from game.pieces import Side
from game.view import Question
from tests.support.scripted import fixed
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.controller import Controller


def play_out(game, turn):
    """Take `turn` whenever a person is wanted. Returns the kinds of decision that were asked for."""
    asked = set()
    while not game.session.view.ending:
        asked.add(type(game.session.draft))
        turn()
        game.settle()
    assert game.app.scene.headline
    assert Session.open(game.scene.controller.path).view.ending == game.session.view.ending
    return asked


def test_a_whole_game_by_mouse(game):
    def turn():
        game.press("Suggest")
        game.press("finish")
        if game.dialog == "Are you sure?":
            game.press("Go ahead")

    assert play_out(game.start(), turn) == {Deployment, Orders}
    assert game.session.view.kills


def test_a_whole_game_by_keyboard(game):
    def turn():
        game.key("n", "1", "s", "e")
        if game.dialog == "Are you sure?":
            game.key(pygame.K_RETURN)

    assert play_out(game.start(seed=2), turn) == {Deployment, Orders}


def test_a_human_gm_makes_every_kind_of_decision(game):
    def turn():
        game.press("Suggest")
        game.press("finish")

    assert play_out(game.start(crew="heuristic", monsters="human"), turn) == {Outbreak, Growth, Moves, Attacks}


def test_the_gm_places_a_monster_and_takes_it_back(game):
    game.start(monsters="human")
    game.click_area("bridge1")
    assert "Crew may start" in game.toast
    area = game.scene.marks.reach[0]
    game.click_area(area)
    assert [placement.area for placement in game.session.draft.placements] == [area]
    game.click_piece("monster", 1)
    assert game.session.draft == Outbreak()


def test_a_roaming_monster_that_stays_is_not_said_to_move(game):
    blueprint = fixed({"captain": "c1"}, "adult c4", first="monsters", settings=['rules.monster_movement="free"'])
    game.start(blueprint, monsters="human")
    assert "unless you send them" in game.scene.planner.hint()
    assert game.scene.planner.rows()[0].detail == "Stay in Spine 4"
    game.key("n")
    assert [row.text for row in game.scene.planner.rows() if "Spine 4" in row.text] == ["Stay in Spine 4"]


def test_the_gm_chooses_victims_and_the_eater(game):
    game.start(fixed({"sarge": "c1", "doc": "c1"}, "adult c1, adult c1", first="monsters"), monsters="human")
    for number in (1, 2):
        game.click_piece("monster", number)
        game.option("Attack Doc")
    game.option("Be the one who eats")
    assert game.session.draft == Attacks({1: "doc", 2: "doc"}, {"doc": 2})
    assert list(game.scene.marks.odds) == [("crew", "doc")]


def test_ai_against_ai_can_be_paused(game):
    game.start(crew="heuristic")
    assert game.session.view.ending
    session = Session.new(game.session.blueprint, game.session.seats, 1)
    game.scene = type(game.scene)(game.app, game.scene.additions, session, None)
    game.switch(game.scene)
    game.key("p")
    for _ in range(5):
        game.frame(60)
    assert game.scene.view.decisions == 0
    game.key("p")
    game.frame(60)
    assert game.scene.view.decisions > 0


def test_the_turn_passes_from_seat_to_seat_and_can_be_reopened(game):
    game.start(players=3)
    game.click_piece("crew", game.session.view.crew_of(2)[0])
    assert "belongs to Player 2" in game.toast
    game.press("finish")
    game.press("finish")
    assert (game.scene.planner.seat, game.session.planning.ready) == (3, (1, 2))
    game.press("seat:1")
    assert (game.scene.planner.seat, game.session.planning.ready) == (1, (2,))
    game.press("finish")
    assert (game.scene.planner.seat, game.session.view.turn) == (3, 0)
    game.press("finish")
    assert game.session.view.turn == 1


def test_a_bot_seat_is_passed_over_and_plays_its_own_crew(game):
    session = Session.new(fixed({"sarge": "c1", "captain": "c1"}, "egg c1"), Seats.of(players=2), 1)
    session.reseat(session.view.owners["sarge"], "heuristic")
    game.open(session).key("e", pygame.K_RETURN)
    assert list(session.history[1].decisions[0].orders) == ["sarge"]


@pytest.fixture
def players_without_crew(game):
    session = Session.new(fixed({"sarge": "c1", "captain": "c1"}, "egg pool"), Seats.of(players=2), 1)
    session.view.owners.update(sarge=1, captain=1)
    assert game.open(session).dialog == "Player 2 has no crew left"
    return game


def test_a_player_without_crew_can_take_a_friends(players_without_crew):
    players_without_crew.choose("Sarge")
    players_without_crew.settle()
    assert (players_without_crew.session.view.crew_of(2), players_without_crew.scene.planner.seats) == (
        ["sarge"],
        [1, 2],
    )


def test_a_player_without_crew_can_take_the_monsters(players_without_crew):
    players_without_crew.choose("Play the monsters")
    assert players_without_crew.session.seats.monsters.is_human


@pytest.mark.parametrize(("item", "conceded"), [("Concede", True), ("Let the AI finish", False)])
def test_the_menu_can_end_the_game(game, item, conceded):
    game.start().press("Menu")
    game.choose(item)
    game.press(item)
    game.settle()
    assert game.session.view.ending
    assert (game.session.view.ending is endings.CREW_CONCEDED) == conceded


def test_a_question_is_answered_in_a_dialog(game, monkeypatch):
    session = Session.new(fixed({"sarge": "c1"}, "egg pool"), Seats.of(), 1)
    session.view.question = Question("push", Side.CREW, "Push the roll?", ("no", "yes"), "sarge")
    answers = []
    monkeypatch.setattr(Controller, "submit", lambda _, sender, answer: answers.append((sender.seats, answer)))
    game.open(session)
    game.press("Always give this answer")
    game.choose("Yes")
    assert answers == [((1,), Answer("yes", always=True))]


def test_a_bot_that_cannot_play_can_be_replaced(game):
    session = Session.new(fixed({"sarge": "c1"}, "egg pool", first="monsters"), Seats.of(monsters="my:bot"), 1)
    session.trusted.clear()
    assert game.open(session).dialog == "A bot is stuck"
    game.press("Use the built-in AI")
    game.settle()
    assert game.session.draft == Orders()


_KEYS = [*"nnggsseeezytpocwlm1234=-0", pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_DELETE]
_KEYS += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN]


def storm(game, dice, gestures, **seats):
    game.start(**seats)
    for _ in range(gestures):
        if not game.app.scenes:
            game.open(game.session)
        width, height = game.app.window.size
        roll, stacks, controls = dice.random(), game.scene.board.stacks, list(game.app.scene.ui.controls.values())
        if roll < 0.01:
            game.app.window.size = dice.randint(960, 1400), dice.randint(540, 900)
        elif roll < 0.03:
            game.post(pygame.MOUSEWHEEL, x=0, y=dice.choice((-1, 1)))
        elif roll < 0.2:
            game.click((dice.randrange(width), dice.randrange(height)), dice.choice((1, 1, 1, 2, 3)))
        elif roll < 0.4 and stacks:
            game.click(dice.choice(stacks).rect.center)
        elif roll < 0.55 and controls:
            game.click(dice.choice(controls).rect.center)
        elif roll < 0.9:
            game.key(dice.choice(_KEYS), mod=dice.choice((0, 0, 0, pygame.KMOD_SHIFT)))
        else:
            game.frame(dice.choice((0.2, 60)))


@pytest.mark.parametrize("seats", [{"players": 2, "monsters": "human"}, {"players": 1}])
def test_a_storm_of_input_never_raises(game, seats):
    storm(game, random.Random(1), 300, **seats)
    assert game.session.view.decisions > 1


def test_one_player_can_deploy_a_whole_table_as_it_stands(game):
    game.start(players=7).option("The others are ready too")
    game.press("finish")
    assert game.session.view.turn == 1
