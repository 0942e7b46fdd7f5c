"""Draws a draft, and the monsters' reach, on the board."""

from collections.abc import Iterable, Mapping, Sequence

import pygame

from game import forecast
from game.cautions import percent
from game.ship import AreaId
from game.view import View
from znutar.window import theme
from znutar.window.board import Board, TokenKey, overlays
from znutar.window.play.planners.base import Marks, Shot

_REACH: theme.Colour = (60, 150, 255)
_SHADE: theme.Colour = (112, 106, 122)
_THREAT: theme.Colour = (240, 50, 60)


class Chart:
    """A plan stands still between clicks, so its picture is kept until the plan or the camera changes."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._picture = pygame.Surface((0, 0))
        self._drawn_for: object = None

    def draw(self, surface: pygame.Surface, view: View, marks: Marks, *, threats: bool) -> None:
        board, camera = self._board, self._board.camera
        board.show(marks.tokens)
        area = camera.viewport.clip(surface.get_rect())
        if (drawn_for := (view, marks, threats, area, camera.scale, camera.origin)) == self._drawn_for:
            surface.blit(self._picture, area)
        else:
            _draw(surface, board, marks, forecast.threats(view) if threats else {})
            self._picture, self._drawn_for = surface.subsurface(area).copy(), drawn_for


def _draw(surface: pygame.Surface, board: Board, marks: Marks, threats: Mapping[AreaId, int]) -> None:
    board.draw_ship(surface)
    for area in board.ship.areas:
        if area in marks.reach:
            overlays.tint_area(surface, board, area, _REACH, 100)
        elif marks.reach:
            # Some floors are blue of their own, so what is out of reach must fade.
            overlays.tint_area(surface, board, area, _SHADE, 140)
        elif dice := threats.get(area):
            overlays.tint_area(surface, board, area, _THREAT, min(120, 30 + 4 * dice))
    picked = [token.key for token in marks.tokens if token.selected]
    _draw_walks(surface, board, marks, picked)
    # Only the picked piece's attack goes over the tokens, or a brawl could not be read.
    _draw_shots(surface, board, [shot for shot in marks.shots if shot.by not in picked])
    with board.clipped(surface) as pen:
        for area in {area for walk in marks.walks.values() if len(walk) > 1 for area in walk}:
            board.painting.retouch(pen, area)
    board.draw_tokens(surface)
    for keys, colour in ((marks.grabs, theme.ACCENT), (marks.targets, _THREAT), (picked, theme.TEXT)):
        for key in keys:
            overlays.outline_token(surface, board, key, colour)
    _draw_shots(surface, board, [shot for shot in marks.shots if shot.by in picked])
    for area, dice in threats.items():
        if dice and area not in marks.goals:
            overlays.badge(surface, board, _free_corner(board, area), str(dice), theme.DANGER_DARK, "die")
    for area in dict.fromkeys(marks.goals):
        overlays.area_badge(surface, board, area, "Go to", theme.INFO, "flag")
    _draw_odds(surface, board, marks)


def _free_corner(board: Board, area: AreaId) -> tuple[int, int]:
    """Where a small badge hides the least of an area's pieces. Their counts hang at the bottom right."""
    space = board.area_rect(area).inflate(board.camera.scale, 0).move(0, board.camera.scale / 2)
    badge = pygame.Rect(0, 0, 36 * board.magnify, 17 * board.magnify)
    pieces = [stack.rect for stack in board.stacks if stack.area == area]
    corners = (badge.move_to(bottomleft=space.bottomleft), badge.move_to(bottomright=space.bottomright))
    return corners[min((0, 1), key=lambda side: len(corners[side].collidelistall(pieces)))].center


def _draw_shots(surface: pygame.Surface, board: Board, shots: Iterable[Shot]) -> None:
    for shot in shots:
        if start := board.token_anchor(shot.by):
            overlays.attack_line(surface, board, start, board.token_anchor(shot.at) or board.area_anchor(shot.area))


def _draw_walks(surface: pygame.Surface, board: Board, marks: Marks, picked: Sequence[TokenKey]) -> None:
    """The picked pieces' walks are bright, and on top. Each stops short of its token, so that its head shows."""
    for key in sorted(marks.walks, key=picked.__contains__):
        stack = board.stack_of(key)
        if stack and len(marks.walks[key]) > 1:
            line = board.walk(marks.walks[key], end=stack.rect.center)
            while len(line) > 2 and stack.rect.collidepoint(line[-2]):
                line.pop()
            if inside := stack.rect.clipline(line[-2], line[-1]):
                line[-1] = inside[0]
            overlays.path_arrow(surface, board, line, theme.ACCENT if key in picked else theme.TEXT)


def _draw_odds(surface: pygame.Surface, board: Board, marks: Marks) -> None:
    """A stack shows the chance on its likeliest victim. Its list has the others'."""
    for stack in board.stacks:
        if odds := [marks.odds[key] for key in stack.keys if key in marks.odds]:
            best = max(odds)
            chance, fill, icon = best.kill, theme.GOOD if best.kill >= 0.5 else theme.WARNING, "skull"
            if best.stun and not best.kill:
                chance, fill, icon = best.stun, theme.INFO, "zzz"
            roomy = stack.rect.width >= 50 * board.magnify or icon == "zzz"
            overlays.token_badge(surface, board, stack.keys[0], percent(chance), fill, icon if roomy else None)
