"""Watch steps of a game as a screen would show them, one frame at a time."""

import pygame

import levels
from tests.support.table import submit
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.storage.settings import Settings
from znutar.window.board import Board
from znutar.window.playback import Director, Playback
from znutar.window.toolkit.sound import Sounds


def halves(level="znutar", system="standard", turns=3, seed=5):
    """The blueprint of a bots' game, and (before, events, after) for each of its half-turns."""
    session = Session.new(levels.load(level, [f"system={system}"]), Seats.of(crew="heuristic"), seed)
    while session.waiting and session.view.turn <= turns:
        submit(session, session.bots_part().run())
    views = [session.view_after(half) for half in session.history]
    return session.blueprint, list(zip(views, (half.events for half in session.history[1:]), views[1:], strict=False))


class Viewer:
    def __init__(self, blueprint, size=(490, 315), **settings):
        self.screen = pygame.Surface(size)
        self.board = Board(blueprint.deck, blueprint.level.ship, self.screen.get_rect())
        self.camera, self.settings = self.board.camera, Settings(**settings)
        self.director = Director(self.board, Sounds(), lambda: self.settings)

    def watch(self, steps, fps=30):
        """Yields the playback after each frame's time has passed. Nothing is drawn."""
        for step in steps:
            playback = Playback(additions_of(step[0].level), self.director, *step)
            while not playback.done:
                playback.update(1 / fps)
                self.director.update(1 / fps, resting=False)
                yield playback

    def pictures(self, steps, fps=30):
        for playback in self.watch(steps, fps):
            playback.draw(self.screen)
            yield self.screen
