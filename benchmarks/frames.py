"""What a whole frame of the play screen costs, log and all, while it follows a turn with every monster on the board.

Run `python -m benchmarks.frames`. The figure is a ratio to a bare blit in the same run, so machines can be compared.
"""

import os
import random
import statistics
import tempfile
import time

import pygame

import levels
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens.extension import GameWindow
from znutar.window.toolkit import art
from znutar.window.toolkit.app import App
from znutar.window.toolkit.thinker import Thinker

SCREEN = 1920, 1080
SPRITES = 150
TARGET = 10


def crowded_level() -> levels.Blueprint:
    """The Znutar, with an outbreak that uses the whole supply."""
    mix = ", ".join(f"{stage} = {stats.supply}" for stage, stats in levels.load().level.stages.items())
    return levels.load(settings=[f"outbreak.mixes=[{{ {mix} }}]"])


def first_turn(app: App) -> PlayScene:
    """The first turn of each side, already decided and waiting to be shown, to leave the bots' thinking out."""
    session = Session.new(crowded_level(), Seats.of(players=5, crew="heuristic"), seed=1)
    while not session.view.turn:
        session.submit(session.everyone(), session.bots_part().run())
    scene = PlayScene(app, additions_of(session.view.level), session, None)
    while session.view.turn < 2 and session.waiting:
        scene.controller.submit(session.everyone(), session.bots_part().run())
    return scene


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
    app = GameWindow(additions_of, SCREEN, Thinker(inline=True))
    scene, bare = first_turn(app), BareBlit()
    app.push(scene)
    monsters, frames, blits = len(scene.view.monsters), [], []
    decided = len(scene.controller.events)
    while len(scene.controller.events) == decided and (scene.controller.steps or scene.playback):
        # Turn about, so that whatever else the machine is doing slows both alike.
        start = time.perf_counter()
        app.frame(1 / 60)
        middle = time.perf_counter()
        bare.draw(app.surface)
        frames.append(middle - start)
        blits.append(time.perf_counter() - middle)
    app.close()
    slow, blit = statistics.quantiles(frames, n=20)[-1], statistics.median(blits)
    print(f"{len(frames)} frames at {SCREEN[0]}x{SCREEN[1]}, starting with {monsters} monsters")
    print(f"frame: median {statistics.median(frames) * 1e3:.2f} ms, 95th percentile {slow * 1e3:.2f} ms")
    print(f"bare blit: median {blit * 1e3:.2f} ms")
    print(f"ratio: {slow / blit:.1f} (the target is at most {TARGET})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "ZNUTAR_HOME": home}
        main()
