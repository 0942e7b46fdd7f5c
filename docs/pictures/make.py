"""Draw the README's picture from the real screen: python -m docs.pictures.make"""

import os
import tempfile
from pathlib import Path

import pygame

import levels
from game.decisions import Orders, Punch
from game.pieces import Side
from znutar.modules import additions_of
from znutar.session import Session
from znutar.storage.seats import Seats
from znutar.window.play.scene import PlayScene
from znutar.window.screens.extension import GameWindow
from znutar.window.toolkit.app import App
from znutar.window.toolkit.thinker import Thinker

HERE = Path(__file__).parent
SEED = 11


def crew_turn(turn: int) -> Session:
    """A solo game, played by the AI up to the crew's half of `turn`, with its advice as the draft."""
    session = Session.new(levels.load(), Seats.of(), SEED)
    while (waiting := session.waiting) and (session.view.turn, waiting.side) != (turn, Side.CREW):
        session.submit(session.everyone(), session.advice(session.draft).run())
    session.set_draft(session.everyone(), session.advice(session.draft).run())
    return session


def shoot(app: App, name: str) -> None:
    app.frame(0)
    pygame.image.save(app.surface, HERE / f"{name}.png")


def main() -> None:
    app = GameWindow(additions_of, (1280, 720), Thinker(inline=True))
    session = crew_turn(1)
    scene = PlayScene(app, additions_of(session.view.level), session, None)
    app.push(scene)
    app.frame(0)
    draft = session.draft
    assert isinstance(draft, Orders)
    scene.recap = []
    punches = {crew: order.action for crew, order in draft.orders.items() if isinstance(order.action, Punch)}
    scene.show_crew(max(punches, key=lambda crew: list(punches.values()).count(punches[crew])))  # In the biggest fight.
    shoot(app, "planning")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "ZNUTAR_HOME": home}
        main()
