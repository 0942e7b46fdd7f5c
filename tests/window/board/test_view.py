from dataclasses import replace
from itertools import product

import pygame
import pytest

from levels.deck import deck_plan
from levels.deck.geometry import between
from znutar.planning.tokens import Token
from znutar.window.board import Board, overlays
from znutar.window.board.floors import floor_colour
from znutar.window.board.names import NAME, lettering
from znutar.window.board.painting import HATCH
from znutar.window.board.wreck import draw_wreck
from znutar.window.toolkit import theme

COOK = Token("cook", "crew", "cook", "Cook", "galley", owner=1)


def pixels(surface, rect=None):
    return pygame.image.tobytes(surface.subsurface(rect or surface.get_rect()), "RGB")


def draw_everything(screen, board):
    board.draw_ship(screen)
    for area in board.ship.areas:
        overlays.tint_area(screen, board, area, theme.INFO)
        overlays.light_area(screen, board, area, theme.INFO)
    overlays.outline_area(screen, board, "sensor1", theme.ACCENT)
    board.draw_tokens(screen, hidden={"cook"})
    overlays.path_arrow(screen, board, board.walk(["galley", "cargo", "n1"]))
    overlays.path_arrow(screen, board, board.walk(["galley"]))
    overlays.attack_line(screen, board, board.area_anchor("c1"), board.area_anchor("engine"))
    overlays.attack_line(screen, board, board.area_anchor("c1"), board.area_anchor("c1"))
    overlays.outline_token(screen, board, "cook", theme.ACCENT)
    board.draw_names(screen)
    draw_wreck(screen, board)


@pytest.mark.parametrize("zoom", [1, 2.5])
def test_a_point_gives_the_area_and_the_tokens_under_it(board, worst_crowd, zoom):
    areas = list(board.ship.areas)
    tokens = [replace(token, area=areas[n % 45]) for n, token in enumerate(worst_crowd(""))]
    board.show(tokens)
    board.camera.zoom_by(zoom)
    for token in tokens:
        board.reveal(token.area)
        point = board.token_anchor(token.key)
        assert token in board.stack_at(point).tokens
        assert board.area_at(point) == token.area


def test_nothing_is_hit_in_space_or_beyond_the_viewport(board):
    board.show([COOK])
    assert board.area_at((22, 32)) is None
    assert board.stack_at(board.area_anchor("engine")) is None
    assert board.token_anchor("nobody") is None
    board.camera.zoom_by(9, board.area_anchor("engine"))
    assert board.stack_at(board.token_anchor("cook")) is None
    assert board.area_at(board.area_anchor("galley")) is None


def test_every_name_is_legible_in_the_smallest_window(board):
    for area, room in board.deck.rooms.items():
        picture = lettering(board.ship.name(area), board.camera.rect(room.label).size, board.camera.scale)
        assert picture.height >= 8, area


def test_hatches_are_painted_and_openings_are_not_even_under_a_tint(board, screen):
    board.draw_ship(screen)
    for area in board.ship.areas:
        overlays.tint_area(screen, board, area, theme.INFO)
    for door in board.deck.doors:
        x, y = board.camera.to_screen(between(*door.gaps[0], 0.25))
        assert (screen.get_at((round(x), round(y)))[:3] == HATCH) == (door.kind == "hatch"), door.link


def test_a_hidden_token_is_not_drawn_and_can_be_drawn_elsewhere(board, screen):
    board.show([COOK])
    board.draw_ship(screen)
    empty = pixels(screen)
    board.draw(screen)
    whole = pixels(screen)
    board.draw(screen, hidden={"cook"})
    assert pixels(screen) == empty != whole


def test_a_room_looks_as_before_once_it_is_left(board, screen):
    board.draw(screen)
    before = pixels(screen)
    for tokens in ([COOK], []):
        board.show(tokens)
        board.draw(screen)
    assert pixels(screen) == before


def test_a_walk_runs_from_its_start_to_its_end(board):
    line = board.walk(["galley", "cargo"], end=(500, 90))
    assert overlays.along(line, 0) == board.area_anchor("galley")
    assert overlays.along(line, 1) == (500, 90)
    assert overlays.along([(0, 0), (10, 0), (10, 30)], 0.5) == (10, 10)


@pytest.mark.parametrize("zoom", [1, 3])
def test_nothing_is_drawn_outside_the_viewport(board, screen, worst_crowd, zoom):
    board.show(worst_crowd("galley"))
    board.camera.zoom_by(zoom)
    draw_everything(screen, board)
    screen.fill((0, 0, 0), board.camera.viewport)
    assert not any(pixels(screen))


@pytest.mark.parametrize("drawn", [True, False])
@pytest.mark.parametrize("size", [(0, 0), (1, 1), (40, 700), (200, 120), (640, 480)])
def test_any_viewport_can_be_drawn(deck, ship, screen, worst_crowd, size, drawn):
    board = Board(deck if drawn else deck_plan(ship, None, {}), ship, pygame.Rect((0, 0), size))
    board.show(worst_crowd("galley"))
    for _ in range(2):
        draw_everything(screen, board)
        board.camera.zoom_by(2)
        board.camera.pan(300, 300)


def test_a_name_can_be_read_on_a_floor_of_any_colour(deck):
    for parts in product(("00", "80", "ff"), repeat=3):
        room = replace(deck.rooms["galley"], colour="#" + "".join(parts))
        assert theme.contrast(NAME, floor_colour(room, corridor=False)) >= 4.5


def test_a_lit_area_has_a_bright_rim_and_its_own_floor(board, screen):
    board.draw_ship(screen)
    middle = board.area_rect("engine").inflate(-20, -20)
    floor, whole = pixels(screen, middle), pixels(screen)
    overlays.light_area(screen, board, "engine", theme.INFO)
    assert pixels(screen, middle) == floor
    assert pixels(screen) != whole
