"""What a frame of animation costs with every monster counter on the board.

Run `python -m benchmarks.frames`. The figure is a ratio to a bare blit in the same run, so machines can be compared.
"""

import random
import statistics
import time
from collections.abc import Iterator

import pygame

import levels
from game.events import Event
from game.view import View
from znutar.records.seats import Seats
from znutar.session import Session
from znutar.window import art
from znutar.window.board import Board
from znutar.window.playback import Playback
from znutar.window.sound import Sounds

SCREEN = 1920, 1080
BOARD = pygame.Rect(0, 70, 1500, 1010)
SPRITES = 150
TARGET = 10


def crowded_level() -> levels.Blueprint:
    """The Znutar, with an outbreak that uses the whole supply."""
    mix = ", ".join(f"{stage} = {stats.supply}" for stage, stats in levels.load().level.stages.items())
    return levels.load(settings=[f"outbreak.mixes=[{{ {mix} }}]"])


def first_turn(blueprint: levels.Blueprint) -> Iterator[tuple[View, list[Event], View]]:
    """The steps of the first turn of each side."""
    session = Session.new(blueprint, Seats.of(players=5, crew="heuristic"), seed=1)
    while session.view.turn < 2 and session.waiting:
        before = session.view
        events = session.commit(session.bots_part().run())
        if before.turn:
            yield before, events, session.view


class BareBlit:
    """The least that any game draws: one background, and 64-pixel sprites with alpha."""

    def __init__(self) -> None:
        self._background = pygame.Surface(SCREEN)
        self._background.fill("navy")
        self._sprite = art.monster("adult", 64)
        dice = random.Random(0)
        self._places = [(dice.randrange(SCREEN[0] - 64), dice.randrange(SCREEN[1] - 64)) for _ in range(SPRITES)]

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self._background, (0, 0))
        for place in self._places:
            screen.blit(self._sprite, place)


def main() -> None:
    blueprint, screen, bare = crowded_level(), pygame.Surface(SCREEN), BareBlit()
    board = Board(blueprint.deck, blueprint.level.ship, BOARD)
    steps = list(first_turn(blueprint))
    frames, blits = [], []
    for before, events, after in steps:
        playback = Playback(board, before, events, after, Sounds(muted=True))
        while not playback.done:
            # Turn about, so that whatever else the machine is doing slows both alike.
            start = time.perf_counter()
            playback.update(1 / 60)
            playback.draw(screen)
            middle = time.perf_counter()
            bare.draw(screen)
            frames.append(middle - start)
            blits.append(time.perf_counter() - middle)
    slow, blit = statistics.quantiles(frames, n=20)[-1], statistics.median(blits)
    print(f"{len(frames)} frames at {SCREEN[0]}x{SCREEN[1]}, starting with {len(steps[0][0].monsters)} monsters")
    print(f"frame: median {statistics.median(frames) * 1e3:.2f} ms, 95th percentile {slow * 1e3:.2f} ms")
    print(f"bare blit: median {blit * 1e3:.2f} ms")
    print(f"ratio: {slow / blit:.1f} (the target is at most {TARGET}, side panel included)")


if __name__ == "__main__":
    main()
