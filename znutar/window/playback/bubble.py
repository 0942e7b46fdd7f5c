"""A crew member's line, in a speech bubble that keeps off every piece. Nothing ever waits for it."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Vector2

from game.pieces import CrewId
from game.view import View
from znutar.planning.tokens import crew_key
from znutar.window.board import Board
from znutar.window.playback.voices import Line
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.lettering import words
from znutar.window.toolkit.theme import Face

# In real seconds. A line that finds no room, or waits behind others, is dropped when it is stale.
_READING, _STALE, _FADE = 2.4, 5.0, 0.2
# In pixels of the smallest window.
_HEIGHT, _WIDEST, _TAIL, _GRID = 40, 300, 12, 16
_FILL = theme.PANEL_HOVER


class Bubble:
    def __init__(self, board: Board) -> None:
        self.rect: pygame.Rect | None = None
        """Where it was last drawn, if it was."""
        self._board = board
        self._waiting: deque[tuple[Line, float]] = deque()
        self._clock = self._read = 0.0

    @property
    def line(self) -> Line | None:
        return self._waiting[0][0] if self._waiting else None

    def say(self, line: Line) -> None:
        self._waiting.append((line, self._clock))

    def hush(self) -> None:
        self._waiting.clear()
        self.rect, self._read = None, 0.0

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._read += seconds * bool(self.rect)
        while self._waiting and (self._read >= _READING or self._clock - self._waiting[0][1] - self._read > _STALE):
            self._next()

    def _next(self) -> None:
        self._waiting.popleft()
        self.rect, self._read = None, 0.0

    def draw(self, surface: pygame.Surface, view: View, taken: Sequence[pygame.Rect] = ()) -> None:
        """It keeps off the `taken` places too. The dead, the stunned and those who have left say nothing."""
        while (line := self.line) and (line.crew not in view.crew or view.crew[line.crew].stun):
            self._next()
        board = self._board
        speaker = board.stack_of(crew_key(line.crew)) if line and not board.camera.moving else None
        if not (line and speaker):
            self.rect = None
            return
        unit = board.magnify
        picture = _picture(line.crew, view.name(line.crew), line.text, unit)
        pieces = [rect.inflate(8 * unit, 8 * unit) for stack in board.stacks for rect in (stack.rect, *stack.spill)]
        blocked = [*taken, *pieces]
        if not (self.rect and self._is_clear(self.rect, blocked)):
            self.rect = self._nearest_clear(picture.get_rect(), speaker.rect, blocked)
        if not self.rect:
            return
        opacity = min(1.0, self._read / _FADE, (_READING - self._read) / _FADE)
        if opacity == 1:
            self._draw_tail(surface, self.rect, speaker.rect, taken)
        picture.set_alpha(round(255 * opacity))
        surface.blit(picture, self.rect)

    def _is_clear(self, rect: pygame.Rect, blocked: Sequence[pygame.Rect]) -> bool:
        return self._board.camera.viewport.contains(rect) and rect.collidelist(blocked) < 0

    def _nearest_clear(
        self, box: pygame.Rect, speaker: pygame.Rect, blocked: Sequence[pygame.Rect]
    ) -> pygame.Rect | None:
        board = self._board
        home, step = box.move_to(center=speaker.center).clamp(board.camera.viewport), _GRID * board.magnify
        spots = (home.move(across * step, down * step) for across, down in _outwards())
        return next((spot for spot in spots if self._is_clear(spot, blocked)), None)

    def _draw_tail(
        self, surface: pygame.Surface, box: pygame.Rect, speaker: pygame.Rect, taken: Sequence[pygame.Rect]
    ) -> None:
        """A stub that points at him, unless it would touch anything."""
        unit, inner = self._board.magnify, box.inflate(-box.height / 2, -box.height / 4)
        root = Vector2(pygame.Rect(speaker.center, (0, 0)).clamp(inner).topleft)
        way = (speaker.center - root).normalize()
        tip, side = root + way * (_TAIL + 5) * unit, way.rotate(90) * 7 * unit
        if self._is_clear(pygame.Rect(tip, (1, 1)), [*taken, *(stack.rect for stack in self._board.stacks)]):
            pygame.draw.polygon(surface, theme.TEXT_DIM, (root + side, tip, root - side))
            pygame.draw.aalines(surface, theme.TEXT_DIM, True, (root + side, tip, root - side))


@lru_cache(maxsize=1)
def _outwards() -> list[tuple[int, int]]:
    """Steps of the grid, the nearest first. The bubble is wide, so a step sideways counts for less."""
    steps = ((across, down) for across in range(-24, 25, 2) for down in range(-22, 23))
    return sorted(steps, key=lambda step: (step[0] / 2) ** 2 + step[1] ** 2)


@lru_cache(maxsize=4)
def _picture(crew: CrewId, name: str, text: str, unit: float) -> pygame.Surface:
    """With his face and name, since the nearest clear spot may be far from him."""
    height, edge = round(_HEIGHT * unit), max(1, round(1.5 * unit))
    who = words(name, Face.BOLD, 11 * unit, theme.TEXT_DIM, _WIDEST * unit)
    said = words(text, Face.BOLD, 15 * unit, theme.TEXT, _WIDEST * unit)
    picture = pygame.Surface((height + max(who.width, said.width) + round(14 * unit), height), pygame.SRCALPHA)
    pygame.draw.rect(picture, _FILL, picture.get_rect(), border_radius=height // 3)
    pygame.draw.rect(picture, theme.TEXT_DIM, picture.get_rect(), edge, height // 3)
    picture.blit(art.crew(crew, height * 0.8), (height * 0.13, height * 0.1))
    picture.blit(who, who.get_rect(midleft=(height + 2 * unit, height * 0.28)))
    picture.blit(said, said.get_rect(midleft=(height + 2 * unit, height * 0.66)))
    return picture
