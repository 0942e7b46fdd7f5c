import pygame
import pytest

from game.decisions import Order, Punch
from tests.support.scripted import fixed

CREW = "captain", "sarge", "doc", "medic", "cook", "robot"


@pytest.fixture
def crush(game):
    """So many in the Pool Room that both sides are stacked."""
    kinds = ("adult", "baby", "egg", "fragment")
    monsters = ", ".join(f"{kind} pool{state}" for kind in kinds for state in ("", "", " stunned"))
    return game.start(fixed(dict.fromkeys(CREW, "pool"), monsters))


def rest_on(game, point, seconds=1.0):
    game.post(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(0, 0, 0))
    game.frame(seconds)


def test_two_clicks_attack_from_one_stack_into_another(crush):
    for key in (("crew", "doc"), ("monster", 2)):
        stack = crush.scene.board.stack_of(key)
        assert len(stack.tokens) > 1
        rest_on(crush, stack.rect.center)
        crush.click(next(cell for cell in crush.scene.magnifier.cells if cell.keys == (key,)).rect.center)
        assert not crush.dialog
    assert crush.session.draft.orders == {"doc": Order(action=Punch(2))}


def test_a_passing_mouse_opens_nothing_and_a_leaving_one_closes_it(crush):
    point, magnifier = crush.scene.board.token_anchor(("crew", "doc")), crush.scene.magnifier
    rest_on(crush, point, 0.1)
    assert not magnifier.cells
    crush.frame(1)
    assert all(crush.scene.board.camera.viewport.contains(cell.rect) for cell in magnifier.cells) and magnifier.cells
    rest_on(crush, crush.scene.board.area_anchor("c1"))
    assert not magnifier.cells


def test_a_piece_with_room_to_spare_opens_nothing(game):
    game.start(fixed({"sarge": "c1"}, "egg pool"))
    rest_on(game, game.scene.board.token_anchor(("crew", "sarge")))
    assert not game.scene.magnifier.cells
