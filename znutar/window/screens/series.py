"""The table of a series of rematches."""

from collections.abc import Sequence

from znutar.text.wording import points
from znutar.window.screens.page import NOTE, card, cut_left, place
from znutar.window.screens.standings import Standing
from znutar.window.toolkit import theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, columns, cut_top, label, panel
from znutar.window.toolkit.widgets.players import seat_badge

_MOST_GAMES = 7
_NAME = 330


def table(standings: Sequence[Standing]) -> tuple[list[str], list[tuple[Standing, list[str]]]]:
    """The headings, and each player's line with the leader first. Games that have no column are summed in one."""
    games = max(len(it.seat.scores) for it in standings) + 1
    shown = min(games, _MOST_GAMES)
    recent = {it.player: [*it.seat.scores, float(it.score)][-shown:] for it in standings}
    earlier = {it.player: round(it.running - sum(recent[it.player]), 2) for it in standings}
    summed = any(earlier.values())
    headings = [*["Earlier"] * summed, *(f"Game {n + 1}" for n in range(games - shown, games)), "Crowns", "In all"]

    def line(it: Standing) -> list[str]:
        scores = [*["-"] * shown, *map(points, recent[it.player])][-shown:]
        return [*[points(earlier[it.player])] * summed, *scores, str(it.seat.crowns + it.crowned), points(it.running)]

    return headings, [(it, line(it)) for it in sorted(standings, key=lambda it: -it.running)]


def draw(ui: Ui, standings: Sequence[Standing]) -> None:
    space, (headings, lines) = card(ui, place(ui, 40, 126, 1200, 510), "The series so far"), table(standings)
    top = cut_top(space, ui.px(24), ui.px(4)).inflate(-ui.px(24), 0)
    cut_left(top, ui.px(_NAME + 40))
    for heading, cell in zip(headings, columns(top, len(headings)), strict=True):
        label(ui, cell, heading, NOTE._replace(align="right"))
    for standing, figures in lines:
        line, leads = cut_top(space, ui.px(54), ui.px(6)), standing.running == lines[0][0].running
        panel(ui, line, theme.PANEL_RAISED, theme.ACCENT if leads else None)
        line.inflate_ip(-ui.px(24), -ui.px(8))
        seat_badge(ui, cut_left(line, ui.px(30), ui.px(10)), standing.player, standing.initial)
        label(ui, cut_left(line, ui.px(_NAME)), standing.seat.name, Style(18, theme.TEXT, Face.BOLD))
        *cells, last = columns(line, len(figures))
        for figure, cell in zip(figures, cells, strict=False):
            label(ui, cell, figure, Style(17, align="right"))
        label(ui, last, figures[-1], Style(22, theme.ACCENT, Face.HEADING, "right"))
