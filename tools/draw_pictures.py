"""Draw the README's animation and the manual's pictures from the real screens: python -m tools.draw_pictures"""

import os
import tempfile
from pathlib import Path

import pygame
from PIL import Image

import levels
from game.pieces import Side
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens import game
from znutar.window.screens.extension import GameWindow
from znutar.window.toolkit.thinker import Thinker

PICTURES = Path(__file__).parents[1] / "docs/pictures"
SCREEN, SHOWN = (1280, 720), (960, 540)
SECONDS, FRAME_SECONDS = 10, 0.08
HURRY = 2
"""The animation runs this many times as fast as the game."""
_LONG_WAIT = 60.0


class Studio:
    """A window with no display, in which time passes only when it is told to."""

    def __init__(self, session: Session) -> None:
        self.app = GameWindow(additions_of, SCREEN, Thinker(inline=True))
        self.session = session
        game.begin(self.app, session, briefed=True)
        assert isinstance(self.app.scene, PlayScene)
        self.scene = self.app.scene
        self.wait_for_a_person()

    def wait_for_a_person(self) -> None:
        self.app.frame(_LONG_WAIT)
        while self.app.scene.busy:
            self.app.frame(_LONG_WAIT)

    def take_advice(self) -> None:
        self.session.set_draft(self.session.everyone(), self.session.advice(self.session.draft).run())
        self.scene.recap = []

    def end_turn(self) -> None:
        self.scene.controller.submit(self.session.everyone(), self.session.draft)

    def shot(self, seconds: float = 0.0) -> Image.Image:
        self.app.frame(seconds)
        picture = Image.frombytes("RGB", SCREEN, pygame.image.tobytes(self.app.surface, "RGB"))
        return picture.resize(SHOWN, Image.Resampling.LANCZOS)

    def keep(self, name: str) -> None:
        self.wait_for_a_person()
        self.shot().save(PICTURES / f"{name}.png", optimize=True)


def animation() -> None:
    """The crew's first orders aboard the Znutar, and what comes of them."""
    session = Session.new(levels.load(), Seats.of(), seed=11)
    while (waiting := session.waiting) and (session.view.turn, waiting.side) != (1, Side.CREW):
        session.submit(session.everyone(), session.advice(session.draft).run())
    studio = Studio(session)
    studio.app.configure(follow_action=False)  # A moving camera changes every pixel, and the file would be huge.
    studio.take_advice()
    studio.wait_for_a_person()
    frames = [studio.shot()]
    studio.end_turn()
    while len(frames) * FRAME_SECONDS < SECONDS and (len(frames) == 1 or studio.scene.busy):
        frames.append(studio.shot(FRAME_SECONDS * HURRY))
    studio.app.close()
    save_gif(frames, PICTURES / "turn.gif")


def save_gif(frames: list[Image.Image], path: Path) -> None:
    """With one palette for all, so that a frame holds only what has changed."""
    samples = frames[:: len(frames) // 8]
    sheet = Image.new("RGB", (SHOWN[0], SHOWN[1] * len(samples)))
    for place, frame in enumerate(samples):
        sheet.paste(frame, (0, SHOWN[1] * place))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    milliseconds = [1500, *[round(FRAME_SECONDS * 1000)] * len(rest)]
    first.save(path, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def first_mission() -> None:
    studio = Studio(Session.new(levels.load("stowaways"), Seats.of(), seed=3))
    studio.keep("deploying")
    studio.end_turn()
    studio.wait_for_a_person()
    studio.take_advice()
    studio.keep("orders")
    studio.end_turn()
    studio.wait_for_a_person()
    studio.keep("recap")
    studio.app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "ZNUTAR_HOME": home}
        first_mission()
        animation()
