import pygame
import pytest

import levels
from game.decisions import Activate, Order, SelfDestruct
from tests.support.scripted import position, punch, use
from tests.support.table import submit
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.storage.settings import Settings
from znutar.window.board import Board
from znutar.window.playback import Director
from znutar.window.toolkit.sound import Sounds


class Ears(Sounds):
    def __init__(self):
        super().__init__()
        self.heard = []

    def play(self, name):
        self.heard.append(name)


@pytest.fixture
def ears():
    return Ears()


@pytest.fixture(scope="session")
def blueprint():
    return levels.load()


@pytest.fixture
def board(blueprint):
    return Board(blueprint.deck, blueprint.level.ship, pygame.Rect(20, 30, 490, 335))


@pytest.fixture
def director(board, ears):
    """With the camera still."""
    return Director(board, ears, lambda: Settings(follow_action=False))


@pytest.fixture(scope="session")
def bot_turns(blueprint):
    """(before, events, after) for each step of a few games, and again for each whole half-turn."""
    turns = []
    for seed, crew in enumerate(("heuristic", "heuristic", "random"), start=1):
        session = Session.new(blueprint, Seats.of(players=3, crew=crew), seed=seed)
        while session.waiting and session.view.turn <= 8:
            before = session.view
            turns.append((before, submit(session, session.bots_part().run()), session.view))
        views = [session.view_after(half) for half in session.history]
        turns += zip(views, (half.events for half in session.history[1:]), views[1:], strict=False)
    return turns


@pytest.fixture(scope="session")
def staged_turns():
    """What bots seldom do: fuel, gas, mixed weapons, fences and the self-destruct, each under several deals."""
    turns = []
    for seed in range(6):
        game = position(
            {"captain": "bridge1", "sarge": "c1", "cook": "c2", "doc": "lab", "medic": "lab", "robot": "cargo"},
            "adult c3, baby c2, egg c1, adult lab, baby lab stunned, adult cargo, adult cargo, egg engine",
            holding={"sarge": "fuel", "doc": "pistol", "medic": "knife", "cook": "gas"},
            seed=seed,
        )
        blast = {"sarge": use("c2"), "cook": punch(2)} if seed % 2 else {"cook": use("c2")}
        for play, orders in (
            (game.orders, {**blast, "doc": use(4), "medic": use(4), "robot": Order(action=Activate())}),
            (game.monsters_turn, {}),
            (game.orders, {"robot": Order(grab="fence"), "captain": Order(action=SelfDestruct())}),
        ):
            before = game.view
            play(dice=None, **{crew: order for crew, order in orders.items() if crew in before.awake_crew()})
            turns.append((before, game.events, game.view))
    return turns
