"""The ship and its pieces on screen. It knows nothing of the game's state: it draws the Tokens that it is given."""

from znutar.window.board import overlays
from znutar.window.board.tokens import Stack
from znutar.window.board.view import Board

__all__ = ["Board", "Stack", "overlays"]
