"""The side panel: the seats, a tab, and the buttons that move the game on."""

from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from functools import partial
from typing import Protocol

import pygame

from game.pieces import AreaId, CrewId, Player, Side
from znutar.planning import CrewPlanner
from znutar.planning.rows import Row, Tone
from znutar.planning.tokens import Token
from znutar.text.goal import goal_lines
from znutar.window.play import outlook, picking, seats_strip, tabs
from znutar.window.play.close_up import CloseUp
from znutar.window.play.on_show import OnShow
from znutar.window.toolkit import theme
from znutar.window.toolkit.widgets import (
    Style,
    Ui,
    button,
    columns,
    cut_top,
    panel,
    paragraph,
    scroll_list,
    text_height,
)
from znutar.window.toolkit.widgets.rows import list_height, numbered


class Tab(StrEnum):
    ORDERS = "Orders"
    CREW = "Crew"
    WEAPONS = "Weapons"
    LOG = "Log"


class PanelHost(OnShow, Protocol):
    """What the side panel acts on."""

    show_result: Callable[[], object]
    close_up: CloseUp
    recap: list[Row]

    @property
    def finishing(self) -> bool: ...
    def note(self) -> str: ...
    def pointed_at(self) -> tuple[AreaId, Sequence[Token]] | None: ...
    def act(self, action: Callable[[], object]) -> None: ...
    def show_crew(self, crew: CrewId) -> None: ...
    def take_seat(self, player: Player) -> None: ...
    def finish(self) -> None: ...
    def skip(self) -> None: ...


class SidePanel:
    def __init__(self, scene: PanelHost) -> None:
        self.tab = Tab.ORDERS
        self._scene = scene
        self._listed: tuple[Hashable, list[Row]] = (None, [])
        self._subject: Hashable = None

    def draw(self, ui: Ui, rect: pygame.Rect) -> None:
        scene, gap = self._scene, ui.px(6)
        ui.surface.fill(theme.PANEL, rect)
        ui.surface.fill(theme.BORDER, rect.move_to(width=max(1, ui.px(1))))
        space = rect.inflate(-ui.px(16), -ui.px(12))
        self._draw_goal(ui, space, gap)
        if note := scene.note():
            style, pad = Style(15, theme.INK), ui.px(8)
            card = cut_top(space, text_height(ui, note, space.width - 2 * pad, style) + 2 * pad, gap)
            panel(ui, card, theme.CREAM, theme.ACCENT)
            paragraph(ui, card.inflate(-2 * pad, -2 * pad), note, style)
        if (players := len(scene.controller.session.seats.players)) > 1:
            seats_strip.draw(ui, cut_top(space, seats_strip.height(ui, players), gap), scene, scene.take_seat)
        # While others act there are no orders to give, so that tab tells the story instead.
        idle = not scene.controller.planner or scene.view.question
        showing = Tab.LOG if self.tab is Tab.ORDERS and idle else self.tab
        for tab, box in zip(Tab, columns(cut_top(space, ui.px(30), gap), len(Tab), ui.px(3)), strict=True):
            fill, turn_to = theme.INFO if tab is showing else None, partial(setattr, self, "tab", tab)
            button(ui, box, tab, turn_to, fill=fill, hotkey=ord(tab[0].lower()), size=13)
        foot = outlook.height(ui, scene.marks.danger) if isinstance(scene.controller.planner, CrewPlanner) else 0
        listing = cut_top(space, space.height - ui.px(44) - gap - foot, gap)
        ui.vital = None
        if foot:
            outlook.draw(ui, cut_top(space, foot), scene.marks.danger, scene.show_crew)
        listing.height -= self._draw_recap(ui, listing)
        rows = self._rows(ui, showing)
        spare = listing.height - list_height(ui, rows, listing.width)
        listing.height -= self._draw_card(ui, listing, max(spare, listing.height // 3))
        scroll_list(ui, listing, showing, rows, follow=showing is Tab.LOG)
        self._draw_buttons(ui, space)

    def _draw_goal(self, ui: Ui, space: pygame.Rect, gap: int) -> None:
        """Cut from the top of `space`. A long schedule of arrivals scrolls."""
        seats, pad = self._scene.controller.session.seats, ui.px(6)
        as_gm = seats.monsters.is_human and not any(seat.is_human for seat in seats.players)
        if lines := goal_lines(self._scene.view, Side.MONSTERS if as_gm else Side.CREW):
            rows = [Row(lines[0], "\n".join(lines[1:]))]
            height = min(list_height(ui, rows, space.width - 2 * pad) + 2 * pad, space.height // 4)
            panel(ui, card := cut_top(space, height, gap), theme.INK, theme.ACCENT)
            scroll_list(ui, card.inflate(-2 * pad, -2 * pad), "goal", rows)

    def _draw_recap(self, ui: Ui, space: pygame.Rect) -> int:
        """At the foot of `space`, because on the map it could hide someone in danger. Returns its height."""
        if not (rows := self._scene.recap):
            return 0
        pad = ui.px(6)
        height = min(list_height(ui, rows, space.width - 2 * pad) + 2 * pad, space.height * 3 // 4)
        card = space.move_to(height=height).move_to(bottom=space.bottom)
        panel(ui, card, theme.INK, theme.INFO)
        scroll_list(ui, card.inflate(-2 * pad, -2 * pad), "recap", rows)
        return height + pad

    def _draw_card(self, ui: Ui, space: pygame.Rect, tallest: int) -> int:
        """What is pointed at, listed at the foot of `space`, where it hides none of the map. Returns its height."""
        pointed, pad = self._scene.pointed_at(), ui.px(6)
        if not pointed or not pointed[1] or pointed[0] == self._scene.close_up.area:
            return 0
        title = Row(self._scene.board.ship.name(pointed[0]), heading=True, tone=Tone.INFO)
        pieces, width = list(picking.piece_rows(self._scene, pointed[1]).values()), space.width - 2 * pad
        rows, shown = [title, *pieces], len(pieces)
        while shown > 1 and list_height(ui, rows, width) > tallest - 3 * pad:
            shown -= 1
            rows = [title._replace(note=f"{len(pieces) - shown} more"), *pieces[:shown]]
        card = space.move_to(height=list_height(ui, rows, width) + 2 * pad).move_to(bottom=space.bottom)
        panel(ui, card, theme.INK)
        scroll_list(ui, card.inflate(-2 * pad, -2 * pad), "card", rows)
        return card.height + pad

    def _rows(self, ui: Ui, tab: Tab) -> list[Row]:
        scene = self._scene
        if (moment := (tab, scene.moment)) != self._listed[0]:
            self._listed = moment, self._list(tab)
        if (planner := scene.controller.planner) and (
            subject := (planner, planner.seat, planner.selected)
        ) != self._subject:
            self._subject, ui.scrolls[Tab.ORDERS] = subject, 0
        return self._listed[1]

    def _list(self, tab: Tab) -> list[Row]:
        scene, controller = self._scene, self._scene.controller
        if tab is Tab.CREW:
            return tabs.roster(controller.additions, scene.view, controller.session.seats, scene.show_crew)
        if tab is Tab.WEAPONS:
            return tabs.notebook(controller.additions.presenter, scene.view)
        if tab is Tab.LOG or not controller.planner:
            shown = controller.events[: scene.events_shown]
            return tabs.log(controller.additions.presenter, shown, scene.view, controller.session.dealt)
        rows = numbered(controller.planner.rows())
        return [row._replace(action=partial(scene.act, row.action)) if row.action else row for row in rows]

    def _draw_buttons(self, ui: Ui, rect: pygame.Rect) -> None:
        scene, controller = self._scene, self._scene.controller
        left, right = columns(rect, 2, ui.px(6))
        if planner := controller.planner:
            if scene.view.question:
                return  # Its dialog has the buttons.
            busy = "the AI is still thinking" * controller.thinking
            part = "an order for those picked" if planner.selected else "what you have left out"
            tip = f"The AI suggests {part}, and says why"
            button(ui, left, "Suggest", controller.suggest, icon="bulb", tip=tip, hotkey=pygame.K_s, refusal=busy)
            passes = isinstance(planner, CrewPlanner) and not planner.is_last
            text, tip = ("Ready", "Pass the turn to the next player") if passes else (planner.finish, "Play it out")
            text = "Checking…" if scene.finishing else text
            finish = partial(button, ui, right, text, scene.finish, key="finish", icon="tick", fill=theme.ACCENT)
            finish(tip=tip, hotkey=pygame.K_e, refusal=busy, size=17, meaning=(planner, planner.seat))
        elif scene.view.ending and not scene.playback:
            button(ui, rect, "Result", scene.show_result, icon="crown", fill=theme.ACCENT, hotkey=pygame.K_e, size=17)
        else:
            text, icon = ("Resume", "play") if controller.paused else ("Pause", "pause")
            pause = partial(setattr, controller, "paused", not controller.paused)
            button(ui, left, text, pause, key="pause", icon=icon, tip="Stop or start the clock", hotkey=pygame.K_p)
            if controller.watching and (away := controller.session.seats.away()):
                back, tip = partial(controller.come_back, away), "Take your seats back from the AI"
                button(ui, right, "Take back", back, icon="undo", tip=tip)
            else:
                button(ui, right, "Skip", scene.skip, icon="skip", tip="Jump to the end of the animation  [Space]")
