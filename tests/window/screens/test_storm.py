import random

import pygame
import pytest

from game.pieces import Side
from tests.support.screens import bots_game, keep
from znutar.window.screens.title import TitleScene

KEYS = [
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_SPACE, pygame.K_BACKSPACE, pygame.K_F1),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END, pygame.K_e),
]


@pytest.mark.parametrize("seed", range(3))
def test_a_storm_of_input_from_the_title_never_raises(window, seed, monkeypatch):
    monkeypatch.setattr("znutar.session.loop.fresh_seed", lambda: seed)
    keep(bots_game(6, Side.CREW, players=7), "over")
    keep(bots_game(3), "going")
    keep(bots_game(0), "broken").write_text("[")
    luck, seen = random.Random(seed), set()
    for _ in range(250):
        if not window.app.scenes or luck.random() < 0.04:
            window.switch(TitleScene(window.app))
            window.frame()
        seen.add(type(window.scene))
        roll, controls = luck.random(), list(window.scene.ui.controls.values())
        if roll < 0.55 and controls:
            window.click(luck.choice(controls).rect.center)
        elif roll < 0.65:
            window.click([luck.randrange(side) for side in window.app.window.size], luck.randint(1, 3))
        elif roll < 0.88:
            window.key(luck.choice(KEYS))
        elif roll < 0.93:
            window.type(luck.choice(["é", "7", "\0", "W" * 90, "<b>", "\U0001f47e"]))
        elif roll < 0.95:
            window.app.window.size = luck.randint(960, 1400), luck.randint(540, 900)
            window.frame()
        else:
            window.frame(luck.random() * 3)
    assert len(seen) >= 5
