"""Draws a draft, and the monsters' reach, on the board."""

from collections.abc import Mapping

import pygame

from game.cautions import percent
from game.ship import AreaId
from znutar.window import theme
from znutar.window.board import Board, overlays
from znutar.window.play.planners import Marks

_REACH: theme.Colour = (60, 150, 255)
_THREAT: theme.Colour = (240, 50, 60)


def draw(surface: pygame.Surface, board: Board, marks: Marks, threats: Mapping[AreaId, int]) -> None:
    board.show(marks.tokens)
    board.draw_ship(surface)
    for area, dice in threats.items():
        if dice and area not in marks.reach:
            overlays.tint_area(surface, board, area, _THREAT, min(120, 50 + 5 * dice))
    for area in dict.fromkeys(marks.reach):
        overlays.tint_area(surface, board, area, _REACH)
    _draw_walks(surface, board, marks)
    board.draw_tokens(surface)
    for keys, colour in ((marks.grabs, theme.ACCENT), (marks.targets, _THREAT)):
        for key in keys:
            overlays.outline_token(surface, board, key, colour)
    for shot in marks.shots:
        if start := board.token_anchor(shot.by):
            overlays.attack_line(surface, board, start, board.token_anchor(shot.at) or board.area_anchor(shot.area))
    for area, dice in threats.items():
        if dice and area not in marks.goals:
            overlays.area_badge(surface, board, area, str(dice), theme.DANGER_DARK, "die")
    for area in dict.fromkeys(marks.goals):
        overlays.area_badge(surface, board, area, "Go to", theme.INFO, "flag")
    _draw_odds(surface, board, marks)


def _draw_walks(surface: pygame.Surface, board: Board, marks: Marks) -> None:
    """The picked pieces' walks are bright, and on top. Each stops short of its token, so that its head shows."""
    picked = {token.key for token in marks.tokens if token.selected}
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
            if best.stun and not best.kill:
                overlays.token_badge(surface, board, stack.keys[0], percent(best.stun), theme.INFO, "zzz")
            else:
                fill = theme.GOOD if best.kill >= 0.5 else theme.WARNING
                overlays.token_badge(surface, board, stack.keys[0], percent(best.kill), fill, "skull")
