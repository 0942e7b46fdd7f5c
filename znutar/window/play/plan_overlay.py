"""Draws a draft on the board, and what the monsters will probably do about it."""

from collections.abc import Sequence

import pygame

from game.pieces import STAGES, AreaId, Stage
from game.view import View
from levels.deck import Point
from znutar.planning import phrases
from znutar.planning.marks import Blast, Marks, Preview
from znutar.planning.rows import Tone
from znutar.planning.tokens import TokenKey
from znutar.window.board import Board, Stack, overlays
from znutar.window.board.wreck import draw_wreck
from znutar.window.play.extension import PlayAdditions
from znutar.window.toolkit import theme

_BLAST: theme.Colour = (255, 130, 40)
_REACH_BY_DANGER = {Tone.DIM: (70, 170, 255), Tone.WARNING: theme.WARNING, Tone.DANGER: (255, 70, 80)}


class PlanOverlay:
    """A plan stands still between clicks, so its picture is kept until the plan or the camera changes."""

    def __init__(self, additions: PlayAdditions, board: Board) -> None:
        self._additions, self._board = additions, board
        self._picture = pygame.Surface((0, 0))
        self._drawn_for: object = None

    def draw(self, surface: pygame.Surface, view: View, marks: Marks, *, likely_moves: bool) -> None:
        board, camera = self._board, self._board.camera
        self._additions.furnish(board, view)
        board.show(marks.badged)
        area = camera.viewport.clip(surface.get_rect())
        drawn_for = view, likely_moves, area, camera.scale, camera.origin, marks
        if drawn_for == self._drawn_for:
            surface.blit(self._picture, area)
            return
        if self._additions.wrecked(view):
            draw_wreck(surface, board)
        else:
            _draw(surface, board, marks, likely_moves, view.level.objective.areas)
        self._additions.draw_over(surface, board, view)
        self._picture, self._drawn_for = surface.subsurface(area).copy(), drawn_for

    def point_at(self, surface: pygame.Surface, area: AreaId, preview: Preview | None) -> None:
        board = self._board
        overlays.outline_area(surface, board, area, theme.TEXT)
        if preview:
            _fill_blasts(surface, board, preview.blasts)
            for walk in preview.walks:
                overlays.path_arrow(surface, board, board.walk(walk), theme.TEXT)
            board.draw_tokens(surface)
            _mark_caught(surface, board, preview.blasts)


def _draw(
    surface: pygame.Surface, board: Board, marks: Marks, likely_moves: bool, objectives: Sequence[AreaId]
) -> None:
    board.draw_ship(surface)
    _fill_blasts(surface, board, marks.blasts)
    for area in dict.fromkeys(marks.reach):
        overlays.light_area(surface, board, area, _REACH_BY_DANGER[phrases.danger_tone(marks.risks.get(area, 0))])
    board.draw_fixtures(surface)
    picked = [token.key for token in marks.tokens if token.selected]
    if likely_moves:
        _draw_likely_moves(surface, board, marks)
    _draw_walks(surface, board, marks, picked)
    _draw_attacks(surface, board, marks, picked)
    board.draw_names(surface)
    flags = dict.fromkeys(marks.goals, ("Go to", theme.INFO)) | dict.fromkeys(objectives, ("Goal", theme.ACCENT))
    for area, (text, ink) in flags.items():
        flag = overlays.pill(board, text, ink, "flag")
        with board.clipped(surface):
            surface.blit(flag, flag.get_rect(midbottom=board.area_rect(area).midbottom))
    for stack in board.stacks:
        if colour := ring_colour(stack, marks):
            overlays.ring_stack(surface, board, stack, colour)
    board.draw_tokens(surface)
    _mark_caught(surface, board, marks.blasts)


def ring_colour(stack: Stack, marks: Marks) -> theme.Colour | None:
    rings = (marks.targets, theme.GOOD), (marks.grabs, theme.ACCENT)
    return next((colour for keys, colour in rings if any(key in keys for key in stack.keys)), None)


def _fill_blasts(surface: pygame.Surface, board: Board, blasts: Sequence[Blast]) -> None:
    for area in dict.fromkeys(area for blast in blasts for area in blast.areas):
        overlays.tint_area(surface, board, area, _BLAST, 80)


def _mark_caught(surface: pygame.Surface, board: Board, blasts: Sequence[Blast]) -> None:
    for key in dict.fromkeys(key for blast in blasts for key in blast.caught):
        overlays.outline_token(surface, board, key, _BLAST)


def _draw_attacks(surface: pygame.Surface, board: Board, marks: Marks, picked: Sequence[TokenKey]) -> None:
    """Within one area a line would only smear the crowd, and the odds mark the target already."""
    for attack in sorted(marks.attacks, key=lambda attack: attack.by in picked):
        if (stack := board.stack_of(attack.by)) and stack.area != attack.area:
            end = board.token_anchor(attack.at) or board.area_anchor(attack.area)
            overlays.attack_line(surface, board, stack.rect.center, end, bold=attack.by in picked)


def _draw_likely_moves(surface: pygame.Surface, board: Board, marks: Marks) -> None:
    ship = board.ship
    for start, end in marks.likely_moves:
        path = ship.open_walks(start, ship.distance[start][end])[end]
        packs = (it for it in board.stacks if it.area == start and it.tokens[0].kind == "monster")
        pack = max(packs, key=lambda it: STAGES.index(Stage(it.tokens[0].art)), default=None)
        prey = next((it.rect for it in board.stacks if it.area == end and it.tokens[0].kind == "crew"), None)
        line = board.walk(path, pack.rect.center if pack else None, prey.center if prey else None)
        overlays.path_arrow(surface, board, _short_of(line, prey) if prey else line, theme.MONSTER, bold=False)


def _draw_walks(surface: pygame.Surface, board: Board, marks: Marks, picked: Sequence[TokenKey]) -> None:
    """The picked pieces' walks are bright, and on top."""
    for key in sorted(marks.walks, key=picked.__contains__):
        stack = board.stack_of(key)
        if stack and len(marks.walks[key]) > 1:
            line = _short_of(board.walk(marks.walks[key], board.origin_anchor(key), stack.rect.center), stack.rect)
            token = stack.tokens[stack.keys.index(key)]
            colour = theme.player((token.owner or 1) - 1).bright if token.kind == "crew" else theme.MONSTER
            overlays.path_arrow(surface, board, line, theme.ACCENT if key in picked else colour, bold=key in picked)


def _short_of(line: list[Point], token: pygame.Rect) -> list[Point]:
    """Cut where it meets the token, so that the arrow's head shows."""
    while len(line) > 2 and token.collidepoint(line[-2]):
        line = line[:-1]
    inside = token.clipline(line[-2], line[-1])
    return [*line[:-1], inside[0]] if inside else line
