import io

import pygame

import levels
from game import machine
from game.model.effects import Effect
from tests.support.scripted import position
from znutar.modules import additions_of
from znutar.window.picture import png

ZNUTAR = levels.load()


def size(view):
    return pygame.image.load(io.BytesIO(png(additions_of(view.level), view, ZNUTAR.deck, ["Ann"]))).size


def test_a_game_that_has_not_begun_is_drawn_with_no_display_and_no_secrets():
    pygame.display.quit()
    states = (machine.start(ZNUTAR.level, 1, 7, {"knife": Effect.parse(it)})[0] for it in ("kill5", "grow"))
    one, other = (png(additions_of(state.view.level), state.view, ZNUTAR.deck, []) for state in states)
    assert one.startswith(b"\x89PNG")
    assert one == other
    assert not pygame.display.get_init()


def test_the_legend_grows_to_list_known_weapons_and_stacked_monsters():
    plain = size(position({"doc": "lab"}, "egg c1").view)
    assert size(position({"doc": "lab"}, "egg c1", known=["knife"]).view) > plain
    assert size(position({"doc": "lab"}, ", ".join(["egg c1"] * 18)).view) > plain
