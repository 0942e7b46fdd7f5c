"""The players at the top of the side panel, each with his score as it stands."""

from collections.abc import Callable
from functools import partial
from math import ceil

import pygame

from game.pieces import Player
from znutar.planning.tokens import survivors_of
from znutar.text.players import Score, credit, score_parts
from znutar.text.wording import points
from znutar.window.play.on_show import OnShow
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label
from znutar.window.toolkit.widgets.players import seat_badge
from znutar.window.toolkit.widgets.text import shortened, text_width, write_line

_ACROSS, _LINE, _GAP = 2, 24, 3


def height(ui: Ui, players: int) -> int:
    return ceil(players / _ACROSS) * (ui.text_px(_LINE) + ui.px(_GAP)) - ui.px(_GAP)


def draw(ui: Ui, rect: pygame.Rect, scene: OnShow, take_seat: Callable[[Player], object]) -> None:
    session, planner, view = scene.controller.session, scene.controller.planner, scene.view
    seats, gap, parts = session.seats.numbered(), ui.px(_GAP), score_parts(view)
    gains = credit(view, view.kills[scene.kills_before :])
    lines = [cut_top(rect, ui.text_px(_LINE), gap) for _ in range(ceil(len(seats) / _ACROSS))]
    boxes = (box for line in lines for box in columns(line, _ACROSS, gap))
    for (player, seat), box in zip(seats.items(), boxes, strict=False):
        crew, score = len(survivors_of(view, player)), parts.get(player, Score())
        in_turn, ready = planner is not None and planner.seat == player, player in session.planning.ready
        state = "Ready; click to reopen" if ready else "The AI is covering; click to come back" * seat.is_away
        tip = f"{seat.name}: {points(score.for_survivors)} points for {crew} crew, {points(score.for_kills)} for kills"
        fill = theme.player(player - 1).fill if in_turn else None
        button(ui, box, "", partial(take_seat, player), key=f"seat:{player}", fill=fill, tip=f"{tip}\n{state}".strip())
        ink, space = theme.text_on(fill) if fill else theme.TEXT, box.inflate(-ui.px(6), -ui.px(4))
        if in_turn:
            pygame.draw.rect(ui.surface, theme.TEXT, box, ui.px(2), ui.px(7))
        badge = space.move_to(width=space.height)
        if mark := "bot" if not seat.is_human else "skull" if not crew else "tick" * ready:
            seat_badge(ui, badge, player, "")
            picture = art.icon(mark, badge.height * 0.7, theme.player(player - 1).text)
            ui.surface.blit(picture, picture.get_rect(center=badge.center))
        else:
            seat_badge(ui, badge, player, scene.controller.additions.presenter.initial(player))
        # While a kill is fresh, what it brought stands in place of the total.
        figure = f"+{points(round(gain, 1))}" if (gain := gains.get(player)) else str(round(sum(score)))
        style = Style(13, theme.GOOD if gain else ink if fill else theme.ACCENT, Face.BOLD, "right")
        label(ui, space.move(-ui.px(2), 0), figure, style)
        room = space.width - badge.width - text_width(ui, figure, style) - ui.px(10)
        style = Style(13, ink, Face.BOLD)
        write_line(ui, space.move(badge.width + ui.px(4), 0), shortened(ui, seat.name, room, style), style)
