"""One area's pieces, large and with their numbers, on a panel over a quiet part of the map."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import pygame

from game.pieces import AreaId
from znutar.planning import OrdersPlanner
from znutar.planning.rows import Tone
from znutar.planning.tokens import Badge, Token, TokenKey
from znutar.window.board import Stack, cards, overlays
from znutar.window.board.clear_spot import clear_spot
from znutar.window.play import plan_overlay
from znutar.window.play.board_input import Click
from znutar.window.play.on_show import OnShow
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, label, panel
from znutar.window.toolkit.widgets.ui import Control

_TITLE, _PAD, _NARROWEST = 28, 6, 400
_CROWD = 4


class CloseUp:
    """It opens by itself on a piece that is picked in a crowd or a fight, and on any area that is asked for."""

    def __init__(self, scene: OnShow, click: Click) -> None:
        self.area: AreaId | None = None
        self.cells: list[Stack] = []
        self._scene, self._click = scene, click
        self._asked_for: AreaId | None = None
        self._dismissed_for: Sequence[TokenKey] | None = None
        self.rect, self._placed_for = pygame.Rect(), object()

    def open(self, area: AreaId) -> None:
        self._asked_for, self._dismissed_for = area, None

    def close(self) -> None:
        """Until something else is picked."""
        self._asked_for, self._dismissed_for = None, [token.key for token in self._picked()]
        self.area, self.cells = None, []

    def let_go(self) -> None:
        """From now on it follows what is picked."""
        self._asked_for = self._dismissed_for = None

    def covers(self, point: tuple[int, int]) -> bool:
        return bool(self.cells) and self.rect.collidepoint(point)

    def pieces_at(self, point: tuple[int, int]) -> Sequence[Token]:
        return next((cell.tokens for cell in self.cells if cell.rect.collidepoint(point)), ())

    def _picked(self) -> list[Token]:
        return [token for token in self._scene.marks.tokens if token.selected]

    def _subject(self) -> AreaId | None:
        picked, view = self._picked(), self._scene.view
        if self._scene.playback or view.question or view.ending:
            return None
        if self._asked_for or not picked or [token.key for token in picked] == self._dismissed_for:
            return self._asked_for
        there = [
            it.kind for it in self._scene.marks.tokens if it.area == picked[0].area and it.kind in ("crew", "monster")
        ]
        return picked[0].area if len(there) >= _CROWD or len(set(there)) > 1 else None

    def draw(self, ui: Ui) -> None:
        scene, self.area = self._scene, self._subject()
        hand = cards.cards_of(scene.view, [token for token in scene.marks.badged if token.area == self.area])
        if not self.area or not hand:
            self.area, self.cells = None, []
            return
        self._lay_out(ui, self.area, hand)
        overlays.outline_area(ui.surface, scene.board, self.area, theme.ACCENT)
        panel(ui, self.rect, theme.PANEL, theme.ACCENT)
        ui.add(Control("close-up", self.rect, focusable=False))
        self._draw_title(ui, self.area)
        for card, cell in zip(hand, self.cells, strict=True):
            pick = partial(self._pick, self.area, cell.tokens)
            ui.add(Control(f"card:{cell.keys[0]}", cell.rect, pick, focusable=False))
            fill = theme.PANEL_HOVER if ui.hovers(cell.rect) else theme.PANEL_RAISED
            ring = theme.ACCENT if cell.tokens[0].selected else plan_overlay.ring_colour(cell, scene.marks)
            ui.surface.blit(cards.picture(self._with_odds(card), cell.rect.size, fill, ring), cell.rect)

    def _with_odds(self, card: cards.Card) -> cards.Card:
        """The map leaves a piece bare if nothing will happen to it. A card says so, or what an attack would do."""
        scene, first = self._scene, card.tokens[0]
        if card.badge or first.kind not in ("crew", "monster") or not scene.marks.danger:
            return card
        planner, text = scene.planner, "Safe" if first.kind == scene.marks.attackers else "Not attacked"
        if isinstance(planner, OrdersPlanner) and planner.picked and first.number:
            text = f"{chance} if attacked" if (chance := planner.prospect(first.number)) else text
        return card._replace(badge=Badge(0, text, Tone.DIM, ""))

    def _pick(self, area: AreaId, pieces: Sequence[Token]) -> None:
        self._click(area, pieces)
        self.open(area)

    def _lay_out(self, ui: Ui, area: AreaId, hand: Sequence[cards.Card]) -> None:
        board, pad, title = self._scene.board, ui.px(_PAD), ui.px(_TITLE)
        viewport = board.camera.viewport
        across, (width, height) = cards.grid(
            len(hand), ui.scale * ui.text_size, (viewport.width - 4 * pad, viewport.height * 2 // 5)
        )
        size = max(across * width, ui.px(_NARROWEST)) + 2 * pad, ceil(len(hand) / across) * height + title + 2 * pad
        # It stays put while it is in use, even if the next one picked has another reach.
        if (placed_for := (area, size, viewport.size, board.camera.scale, board.camera.origin)) != self._placed_for:
            self.rect, self._placed_for = clear_spot(board, size, self._scene.marks.reach, [area]), placed_for
        left, top = self.rect.left + pad, self.rect.top + pad + title
        self.cells = [
            Stack(card.tokens, pygame.Rect(left + n % across * width, top + n // across * height, width, height))
            for n, card in enumerate(hand)
        ]

    def _draw_title(self, ui: Ui, area: AreaId) -> None:
        planner, gap = self._scene.planner, ui.px(_PAD)
        line = self.rect.inflate(-2 * gap - ui.px(4), -2 * gap).move_to(height=ui.px(_TITLE - 3))

        def cut(width: int) -> pygame.Rect:
            box = line.move_to(width=ui.px(width)).move_to(right=line.right)
            line.width -= box.width + gap
            return box

        button(ui, cut(28), "", self.close, key="close", icon="cross", size=12)
        if isinstance(planner, OrdersPlanner):
            if crew := planner.to_fall_back(area):
                tip = f"Send {planner.names(crew)} to the safest areas in reach  [B]"
                some_stay = planner.unordered(crew) and len(crew) < len(planner.starting_in([area]))
                text = "The rest fall back" if some_stay else "All fall back"
                button(ui, cut(124), text, partial(planner.fall_back, crew), key="fall back", tip=tip, size=13)
            if len(group := planner.unordered(planner.starting_in([area]))) > 1:
                pick, tip = partial(planner.select, group), f"Pick {planner.names(group)}"
                button(ui, cut(64), f"Pick {len(group)}", pick, key="pick all", tip=tip, size=13)
        label(ui, line, self._scene.board.ship.name(area), Style(17, theme.ACCENT, Face.HEADING))
