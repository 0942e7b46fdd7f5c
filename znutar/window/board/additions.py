"""What a level's rule modules add to the window, and their part in drawing the board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import pygame

from game.model import endings
from game.pieces import AreaId
from game.view import View
from znutar.planning.tokens import tokens_of
from znutar.text.presenter import Presenter
from znutar.window.board.view import Board, Fixture
from znutar.window.board.wreck import draw_wreck


class BoardExtension:
    """One module's part. Each layer of the window has a subclass with more hooks, and each default changes nothing."""

    def fixtures(self, view: View) -> Mapping[AreaId, Fixture]:
        return {}

    def wrecked(self, view: View) -> bool:
        """Whether the ship has blown up."""
        return False

    def draw_over(self, surface: pygame.Surface, board: Board, view: View) -> None:
        """What stays on the map in every frame."""


E = TypeVar("E", bound=BoardExtension, covariant=True)


@dataclass(frozen=True)
class Additions(Generic[E]):
    presenter: Presenter
    extensions: Sequence[E] = ()

    def furnish(self, board: Board, view: View) -> None:
        board.furnish({area: fixture for it in self.extensions for area, fixture in it.fixtures(view).items()})

    def wrecked(self, view: View) -> bool:
        return view.ending == endings.SELF_DESTRUCT or any(it.wrecked(view) for it in self.extensions)

    def draw_over(self, surface: pygame.Surface, board: Board, view: View) -> None:
        for extension in self.extensions:
            extension.draw_over(surface, board, view)

    def draw_still(self, surface: pygame.Surface, board: Board, view: View) -> None:
        """A position at rest, with no plan on it."""
        self.furnish(board, view)
        board.show(tokens_of(self.presenter, view))
        with board.camera.lens(surface):
            if self.wrecked(view):
                draw_wreck(surface, board)
            else:
                board.draw(surface)
        self.draw_over(surface, board, view)
