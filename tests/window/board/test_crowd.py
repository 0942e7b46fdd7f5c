import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pygame
import pytest

from znutar.planning.tokens import Token
from znutar.window.board.crowd import arrange
from znutar.window.board.sprites import sprite

COOK = Token("cook", "crew", "cook", "Cook", "galley", owner=1)


def check_layout(board, tokens):
    assert Counter(key for stack in board.stacks for key in stack.keys) == Counter(token.key for token in tokens)
    labels = [board.camera.rect(room.label) for room in board.deck.rooms.values()]
    for stack in board.stacks:
        assert board.area_rect(stack.area).contains(stack.rect)
        assert stack.rect.collidelist(labels) == -1
    assert not any(one.rect.colliderect(other.rect) for one, other in combinations(board.stacks, 2))


@pytest.mark.parametrize("size", [(980, 670), (1500, 1010)])
def test_every_piece_in_the_game_fits_any_one_area_with_the_stages_apart(board, worst_crowd, size):
    board.resize(pygame.Rect((0, 0), size))
    for area in board.ship.areas:
        board.show(tokens := worst_crowd(area))
        check_layout(board, tokens)
        for stack in board.stacks:
            assert stack.rect.width >= 14, area
            assert len({(t.kind == "crew", t.kind == "monster" and t.art, t.live) for t in stack.tokens}) == 1, area


@pytest.mark.parametrize("seed", range(12))
def test_no_piece_hides_another_or_a_name_at_any_size(board, worst_crowd, seed):
    dice = random.Random(seed)
    areas = dice.sample(list(board.ship.areas), dice.randint(2, 30))
    board.resize(pygame.Rect(0, 0, dice.randint(500, 2000), dice.randint(400, 1200)))
    board.camera.zoom_by(dice.uniform(0.5, 3))
    board.show(tokens := [replace(token, area=dice.choice(areas)) for token in worst_crowd("")])
    check_layout(board, tokens)


def test_crew_stay_apart_while_monsters_stack(worst_crowd):
    crowd = worst_crowd("c4")
    adults = [token for token in crowd if token.art == "adult" and not token.stunned]
    stacks = arrange([*adults, *crowd[:3]], pygame.Rect(0, 0, 160, 45), 42)
    assert [len(stack.tokens) for stack in stacks] == [1, 1, 1, len(adults)]


def test_selecting_or_ordering_a_piece_moves_nothing(board, worst_crowd):
    board.show(crowd := worst_crowd("c4")[:30])
    before = [(stack.keys, stack.rect) for stack in board.stacks]
    board.show([replace(crowd[0], selected=True, has_order=True), *crowd[1:]])
    assert [(stack.keys, stack.rect) for stack in board.stacks] == before


@pytest.mark.parametrize("change", [{"owner": 2}, {"stunned": True}, {"has_order": True}, {"held": "knife"}])
def test_a_state_shows_in_grey_too(change):
    plain, changed = (pygame.transform.grayscale(sprite([token], 28)) for token in (COOK, replace(COOK, **change)))
    difference = abs(pygame.surfarray.array_red(plain).astype(int) - pygame.surfarray.array_red(changed))
    assert (difference > 80).sum() >= 8


def test_a_stack_shows_its_count():
    assert len({pygame.image.tobytes(sprite([COOK] * count, 20), "RGBA") for count in range(1, 23)}) == 22
