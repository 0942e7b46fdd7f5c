"""Draws a draft, and the monsters' reach, on the board."""

from collections.abc import Mapping, Sequence

import pygame

from game.forecast.threats import threats as threats_to_areas
from game.pieces import AreaId
from game.rules.rulebook import rulebook_of
from game.view import View
from znutar.planning import phrases
from znutar.planning.planner import Marks
from znutar.planning.tokens import TokenKey
from znutar.window.board import Board, Stack, overlays
from znutar.window.board.pen import Pen
from znutar.window.board.placing import Placer
from znutar.window.board.sprites import sprite
from znutar.window.board.wreck import draw_wreck
from znutar.window.play.extension import PlayAdditions
from znutar.window.toolkit import theme

_REACH: theme.Colour = (60, 150, 255)
_FADE: theme.Colour = (255, 250, 240)
_THREAT: theme.Colour = (240, 50, 60)
_GRAB: theme.Colour = (245, 180, 0)

Label = tuple[str, theme.Colour, str | None]
"""A badge's text, fill and icon."""
Badge = tuple[pygame.Surface, pygame.Rect]


class PlanOverlay:
    """A plan stands still between clicks, so its picture is kept until the plan or the camera changes."""

    def __init__(self, additions: PlayAdditions, board: Board) -> None:
        self._additions, self._board = additions, board
        self._picture = pygame.Surface((0, 0))
        self._badges: list[Badge] = []
        self._drawn_for: tuple[object, Marks] = None, Marks([])

    def draw(self, surface: pygame.Surface, view: View, marks: Marks, *, threats: bool, hold: bool) -> None:
        """`hold` keeps the last plan's picture a little longer, so that the new one can come whole, with its odds."""
        board, camera = self._board, self._board.camera
        self._additions.furnish(board, view)
        board.show(marks.tokens)
        area = camera.viewport.clip(surface.get_rect())
        drawn_for = (view, threats, area, camera.scale, camera.origin), marks
        if drawn_for == self._drawn_for or (
            hold and drawn_for[0] == self._drawn_for[0] and not self._drawn_for[1].rough
        ):
            surface.blit(self._picture, area)
            return
        if self._additions.wrecked(view):
            draw_wreck(surface, board)
            self._badges = []
        else:
            dice = threats_to_areas(view) if threats else {}
            _draw(surface, board, marks, dice)
            self._badges = _draw_badges(surface, board, marks, _threat_labels(view, dice))
        self._additions.draw_over(surface, board, view)
        self._picture, self._drawn_for = surface.subsurface(area).copy(), drawn_for

    def point_at(self, surface: pygame.Surface, area: AreaId) -> None:
        """Outline an area, under the badges that hang over its walls."""
        overlays.outline_area(surface, self._board, area, theme.TEXT)
        with self._board.clipped(surface):
            surface.fblits(self._badges)


def _draw(surface: pygame.Surface, board: Board, marks: Marks, threats: Mapping[AreaId, int]) -> None:
    board.draw_ship(surface)
    for area in board.ship.areas:
        if area in marks.reach:
            overlays.tint_area(surface, board, area, _REACH, 140)
        elif marks.reach:
            # Some floors are blue of their own, so what is out of reach grows pale.
            overlays.tint_area(surface, board, area, _FADE, 100)
        elif dice := threats.get(area):
            overlays.tint_area(surface, board, area, _THREAT, min(120, 30 + 4 * dice))
    board.draw_fixtures(surface)
    picked = [token.key for token in marks.tokens if token.selected]
    _draw_walks(surface, board, marks, picked)
    _draw_attacks(surface, board, marks, picked)
    for stack in board.stacks:
        if colour := ring_colour(stack, marks):
            overlays.ring_stack(surface, board, stack, colour)
    board.draw_tokens(surface)
    for attack in marks.attacks:
        if attack.by in picked:
            target = board.stack_of(attack.at)
            centre, width = target.rect.center if target else board.area_anchor(attack.area), board.token_size * 0.6
            overlays.gunsight(surface, board, centre, (target.rect.width if target else width) / 2)
            if target and target.tokens[1:]:
                _bring_back_count(surface, board, target)
    board.draw_names(surface)


def _bring_back_count(surface: pygame.Surface, board: Board, stack: Stack) -> None:
    side = stack.rect.width
    corner = pygame.Rect(0, 0, side * 0.7, max(11, side * 0.36)).move_to(bottomright=(side, side))
    with board.clipped(surface):
        surface.blit(sprite(stack.tokens, side), corner.move(stack.rect.topleft), corner)


def ring_colour(stack: Stack, marks: Marks) -> theme.Colour | None:
    rings = (marks.targets, _THREAT), (marks.grabs, _GRAB)
    return next((colour for keys, colour in rings if any(key in keys for key in stack.keys)), None)


def _draw_attacks(surface: pygame.Surface, board: Board, marks: Marks, picked: Sequence[TokenKey]) -> None:
    """Within one area a line would only smear the crowd, and the odds mark the target already."""
    for attack in sorted(marks.attacks, key=lambda attack: attack.by in picked):
        if (stack := board.stack_of(attack.by)) and stack.area != attack.area:
            end = board.token_anchor(attack.at) or board.area_anchor(attack.area)
            overlays.attack_line(surface, board, stack.rect.center, end, bold=attack.by in picked)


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
            owner = stack.tokens[stack.keys.index(key)].owner
            colour = theme.ACCENT if key in picked else theme.player(owner - 1).fill if owner else theme.MONSTER
            overlays.path_arrow(surface, board, line, colour, bold=key in picked)


def _threat_labels(view: View, threats: Mapping[AreaId, int]) -> dict[AreaId, Label]:
    icon = "bite" if rulebook_of(view.level).bites_apart else "die"
    return {area: (str(count), theme.DANGER_DARK, icon) for area, count in threats.items() if count}


def _draw_badges(surface: pygame.Surface, board: Board, marks: Marks, threats: Mapping[AreaId, Label]) -> list[Badge]:
    placer, badges = Placer(board), []
    labels = dict(threats)
    labels |= dict.fromkeys(marks.goals, ("Go to", theme.INFO, "flag"))
    with board.clipped(surface):
        for stack in board.stacks:
            if label := odds_label(stack, marks, icon=stack.rect.width >= 50 * board.magnify):
                picture = overlays.pill(board, *label)
                place = placer.by_stack(stack, picture.size)
                # In a crowd it may stand off from its piece, so a stalk says whose it is.
                if stalk := stack.rect.clipline(place.center, stack.rect.center):
                    Pen(surface).stroke(theme.INK, (place.center, stalk[0]), 5 * board.magnify)
                    Pen(surface).stroke(label[1], (place.center, stalk[0]), 3 * board.magnify)
                badges.append((picture, place))
        for area, label in labels.items():
            picture = overlays.pill(board, *label)
            badges.append((picture, placer.in_area(area, picture.size)))
        surface.fblits(badges)
    return badges


def odds_label(stack: Stack, marks: Marks, *, icon: bool) -> Label | None:
    """A stack shows the odds of the piece in it that is likeliest to die. A chance to stun always has its icon."""
    best = max((marks.odds[key] for key in stack.keys if key in marks.odds), default=None)
    if any(key in marks.awaited for key in stack.keys):
        return phrases.AWAITED, theme.TEXT_DIM, None
    if best is None:
        return None
    if best.stun and not best.kill:
        return phrases.chance(best.stun, marks.rough), theme.INFO, "zzz"
    fill = theme.GOOD if best.kill >= 0.5 else theme.WARNING
    return phrases.chance(best.kill, marks.rough), fill, "skull" if icon else None
