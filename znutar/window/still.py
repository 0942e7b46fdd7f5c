"""A position at rest, with no plan on it."""

import pygame

from game.view import View
from znutar.window import looks
from znutar.window.board import Board
from znutar.window.board.wreck import draw_wreck
from znutar.window.pieces import tokens_of


def draw_still(surface: pygame.Surface, board: Board, view: View) -> None:
    looks.furnish(board, view)
    board.show(tokens_of(view))
    if looks.wrecked(view):
        draw_wreck(surface, board)
    else:
        board.draw(surface)
    looks.draw_over(surface, board, view)
