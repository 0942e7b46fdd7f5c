"""What the self-destruct leaves: stars, and scraps where the rooms were."""

import random

import pygame
from pygame import Vector2

from znutar.window.board.floors import floor_colour
from znutar.window.board.hull import paint_stars
from znutar.window.board.painting import WALL
from znutar.window.board.view import Board
from znutar.window.toolkit import theme


def draw_wreck(surface: pygame.Surface, board: Board) -> None:
    dice, middle = random.Random(0), Vector2(board.deck.bounds.centre)
    with board.clipped(surface) as pen:
        paint_stars(pen)
        for area, room in board.deck.rooms.items():
            for colour in (WALL, floor_colour(room, board.ship.areas[area].corridor)):
                centre = middle + (room.space.centre - middle).rotate(dice.uniform(-25, 25)) * dice.uniform(0.8, 1.3)
                turn = dice.uniform(0, 360)
                scrap = [centre + Vector2(dice.uniform(0.4, 2), 0).rotate(turn + 72 * side) for side in range(5)]
                pen.shape(colour, theme.INK, [(corner.x, corner.y) for corner in scrap], 0.15)
