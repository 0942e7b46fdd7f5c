"""A card for each player's crew: as they are dealt, and as they ended, beside the awards."""

from collections.abc import Sequence
from math import ceil

import pygame

from game.model.words import listing
from game.pieces import CrewId
from znutar.planning import phrases
from znutar.planning.rows import Row, Tone
from znutar.session import Session
from znutar.text.fates import Fate, awards, fates
from znutar.text.players import initials, score_parts
from znutar.text.wording import counted, points
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import NOTE, Page, backdrop, card, centred, cut_left, place
from znutar.window.screens.standings import standings
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, panel, scroll_list
from znutar.window.toolkit.widgets.players import seat_badge
from znutar.window.toolkit.widgets.text import shortened, text_width, write_line

_MOST_ACROSS = 4
_LEAST_LINE, _MOST_LINE, _WIDE_CELL = 30, 84, 250


def _grid(ui: Ui, rect: pygame.Rect, count: int) -> list[pygame.Rect]:
    """Whole rows of cells, so there may be more than `count`."""
    gap, down = ui.px(10), ceil(count / _MOST_ACROSS)
    height = (rect.height + gap) // down - gap
    return [cell for _ in range(down) for cell in columns(cut_top(rect, height, gap), ceil(count / down), gap)]


def _hand(ui: Ui, rect: pygame.Rect, names: Sequence[str], player: int, heading: Row, crew: Sequence[Row]) -> None:
    """`heading` gives the line below his name, and the figure and picture beside it."""
    panel(ui, rect, border=theme.ACCENT if heading.picture else theme.BORDER)
    space = rect.inflate(-ui.px(20), -ui.px(14))
    top = cut_top(space, ui.px(44), ui.px(4))
    seat_badge(ui, cut_left(top, ui.px(30), ui.px(8)), player, initials(names)[player - 1])
    line, style = cut_top(top, ui.px(26)), Style(18, theme.TEXT, Face.BOLD)
    if heading.picture:
        centred(ui, art.icon(heading.picture[1], ui.px(22), theme.ACCENT), cut_left(line, ui.px(22), ui.px(4)))
    write_line(ui, line, shortened(ui, names[player - 1], line.width - ui.px(68) * bool(heading.note), style), style)
    write_line(ui, line, heading.note, Style(20, theme.ACCENT, Face.HEADING, "right"))
    label(ui, top, heading.text, NOTE._replace(size=13))
    crowded = len(crew) * ui.px(_LEAST_LINE) > space.height
    across = max(1, space.width // ui.px(_WIDE_CELL)) if crowded else 1
    down = ceil(len(crew) / across)
    height = min(ui.px(_MOST_LINE), space.height // max(down, 1))
    if height < ui.px(_LEAST_LINE):
        scroll_list(ui, space, f"hand:{player}", crew)
        return
    cells = (cell for _ in range(down) for cell in columns(cut_top(space, height), across, ui.px(14)))
    for row, cell in zip(crew, cells, strict=False):
        _member(ui, cell, row)


def _member(ui: Ui, cell: pygame.Rect, row: Row) -> None:
    assert row.picture
    side = min(cell.height, cell.width // 4)
    face = art.crew(row.picture[1], side * 0.95)
    centred(ui, pygame.transform.grayscale(face) if row.tone is Tone.DANGER else face, cut_left(cell, side, ui.px(6)))
    words = cell.inflate(0, min(0, ui.px(54) - cell.height))
    first = cut_top(words, min(ui.px(20), words.height // 2))
    write_line(ui, first, row.note, note := Style(13, theme.ACCENT, Face.BOLD, "right"))
    first.width -= text_width(ui, row.note, note) + ui.px(6)
    label(ui, first, row.text, Style(15, theme.TONES[row.tone], Face.BOLD))
    label(ui, words.move_to(height=min(words.height, ui.px(34 if len(row.detail) > 30 else 20))), row.detail, NOTE)


class DealScene(Page):
    """It lies on the play screen, which begins when it is closed."""

    def __init__(self, app: GameWindow, session: Session) -> None:
        super().__init__(app, "Begin")
        self.game = view = session.view
        self._seats, self._presenter = session.seats, app.additions_of(view.level).presenter

    def draw(self, ui: Ui) -> None:
        view, seats = self.game, self._seats
        assert view
        backdrop(ui, "Meet your crew")
        cells = _grid(ui, place(ui, 40, 86, 1200, 550), view.players)
        for (player, seat), cell in zip(seats.numbered().items(), cells, strict=False):
            crew = [
                Row(view.name(one), phrases.crew_brief(self._presenter, view, one), picture=("crew", one))
                for one in view.crew_of(player)
            ]
            about = f"{len(crew)} crew, in {theme.player(player - 1).name.lower()}"
            _hand(ui, cell, seats.names, player, Row(about + ", played by the AI" * (not seat.is_human)), crew)
        aim = "You win or lose together. If you win, the best score takes the crown: keep your own alive, and kill."
        label(ui, place(ui, 40, 650, 940, 48), aim, Style(17))
        button(ui, place(ui, 1000, 650, 240, 48), "Begin", self.app.pop, icon="play", fill=theme.ACCENT, size=18)


class FatesPage:
    """Everyone's story, on the end screen."""

    def __init__(self, session: Session) -> None:
        view, names = session.view, session.seats.names
        ends, parts = fates(view, session.history), score_parts(view)

        def member(crew: CrewId, fate: Fate) -> Row:
            kills = f"part in {counted(fate.kills, 'kill')}" if fate.kills else ""
            return Row(view.name(crew), fate.text, kills, ("crew", crew), tone=Tone.GOOD if fate.alive else Tone.DANGER)

        self._names = names
        self._hands = [
            (
                it.player,
                Row(
                    "{} for survivors + {} for kills".format(*map(points, parts[it.player])),
                    note=points(it.score),
                    picture=("icon", "crown") if it.crowned and names[1:] else None,
                ),
                [member(crew, fate) for crew, fate in ends.items() if view.owners[crew] == it.player],
            )
            for it in standings(session)
        ]
        self._awards = [
            Row(
                it.title + f": {listing(names[player - 1] for player in it.players)}" * bool(names[1:]),
                it.why,
                picture=it.picture,
                tone=Tone.ACCENT,
            )
            for it in awards(view, session.history)
        ]

    def draw(self, ui: Ui) -> None:
        space = place(ui, 40, 126, 1200, 510)
        if len(self._hands) <= 2:
            cells = [*_grid(ui, cut_left(space, ui.px(890), ui.px(10)), len(self._hands)), space]
        else:
            cells = _grid(ui, space, len(self._hands) + 1)
        for hand, cell in zip(self._hands, cells, strict=False):
            _hand(ui, cell, self._names, *hand)
        rest = cells[len(self._hands)].union(cells[-1])
        scroll_list(ui, card(ui, rest, "Awards"), "awards", self._awards or [Row("Nobody earned one this time.")])
