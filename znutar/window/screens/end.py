"""The end screen."""

import math
from functools import partial

import pygame

from game.model.endings import Result
from znutar.planning.rows import Row, Tone
from znutar.session import Session
from znutar.text import wording
from znutar.text.wording import capital
from znutar.window.screens import census_chart
from znutar.window.screens.extension import GameWindow, Verdict
from znutar.window.screens.page import (
    NOTE,
    Page,
    back_to_title,
    backdrop,
    card,
    centred,
    cut_left,
    place,
    seat_badge,
    shout,
)
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.standings import Standing, census_by_turn, standings
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, panel, scroll_list
from znutar.window.toolkit.widgets.rows import list_height
from znutar.window.toolkit.widgets.ui import Action

_VERDICTS = {
    Result.CREW: ("The ship is saved!", theme.ACCENT, partial(art.crew, "captain")),
    Result.MONSTERS: ("The green things have the ship!", theme.MONSTER, partial(art.monster, "adult")),
    Result.DRAW: ("Nobody wins", theme.WARNING, partial(art.fx, "burst")),
    Result.UNFINISHED: ("Out of time", theme.INFO, partial(art.monster, "baby", stunned=True)),
}


class EndScene(Page):
    """It lies on the play screen, so going back shows the final board."""

    def __init__(self, app: GameWindow, session: Session, rematch: Action) -> None:
        super().__init__(app)  # No focus: it opens unasked, and a key that was meant to skip must not start a rematch.
        view, secrets = session.view, session.seed_and_effects()
        assert view.ending and secrets
        self.game = view
        self.standings = standings(session)
        self.seed, effects = secrets
        self.undiscovered = [
            Row(
                view.level.weapons[kind].name,
                capital(effect.meaning),
                picture=("weapon", kind),
                tone=Tone.DANGER if effect.harmful else Tone.GOOD if effect.helpful else Tone.PLAIN,
            )
            for kind, effect in effects.items()
            if kind not in view.known
        ]
        self._session, self._ending, self._rematch = session, view.ending, rematch
        verdicts = (it.verdict(view) for it in app.additions_of(view.level).extensions)
        self.verdict = next(filter(None, verdicts), Verdict("", view.ending.text, ()))
        self.headline = self.verdict.headline or _VERDICTS[view.ending.result][0]
        self._census = census_by_turn(session)

    def draw(self, ui: Ui) -> None:
        _, colour, picture = _VERDICTS[self._ending.result]
        backdrop(ui, "")
        centred(ui, picture(ui.px(104)), place(ui, 40, 12, 104, 104))
        shout(ui, place(ui, 160, 10, 1080, 74), self.headline, Style(58, colour, Face.TITLE))
        story = f"Turn {self._session.view.turn}. {self.verdict.story}"
        label(ui, place(ui, 160, 84, 800, 28), story, Style(18))
        label(ui, place(ui, 970, 84, 270, 28), f"Seed {self.seed}", NOTE._replace(align="right"))
        # Few players leave room for the weapons below them. Many need the whole column.
        if len(self.standings) <= 3:
            height = 62 + 62 * len(self.standings)
            scores, weapons = place(ui, 40, 126, 560, height), place(ui, 40, 138 + height, 560, 498 - height)
            chart = place(ui, 612, 126, 628, 510)
        else:
            scores, weapons = place(ui, 40, 126, 560, 510), place(ui, 612, 416, 628, 220)
            chart = place(ui, 612, 126, 628, 278)
        if rows := self.verdict.rows:
            if len(self.standings) <= 3:
                height = min(ui.px(310), list_height(ui, rows, chart.width - ui.px(32)) + ui.px(60))
                reckoning = cut_top(chart, height, ui.px(12))
            else:
                reckoning = cut_left(chart, ui.px(320), ui.px(12))
            scroll_list(ui, card(ui, reckoning, "The reckoning"), "reckoning", rows)
        self._draw_standings(ui, card(ui, scores, "Players' scores"))
        census_chart.draw(ui, card(ui, chart, "Turn by turn"), self._census)
        self._draw_buttons(ui)
        self._draw_weapons(ui, card(ui, weapons, "Weapons never discovered"), 2 if len(self.standings) <= 3 else 3)

    def _draw_standings(self, ui: Ui, space: pygame.Rect) -> None:
        in_match = any(standing.seat.carried for standing in self.standings)
        for standing in self.standings:
            _draw_standing(ui, cut_top(space, ui.px(57), ui.px(6)), standing, in_match)

    def _draw_weapons(self, ui: Ui, space: pygame.Rect, across: int) -> None:
        rows = self.undiscovered
        if not rows:
            label(ui, space, "None: the crew tried them all.", Style(16, theme.TEXT_DIM, align="centre"))
            return
        down = math.ceil(len(rows) / across)
        height = min(ui.px(64), space.height // down)
        if height < ui.px(30):
            scroll_list(ui, space, "weapons", rows)
            return
        cells = [cell for _ in range(down) for cell in columns(cut_top(space, height), across, ui.px(6))]
        for row, cell in zip(rows, cells, strict=False):
            _draw_weapon(ui, cell, row)

    def _draw_buttons(self, ui: Ui) -> None:
        app = self.app
        again, replay, board, title = columns(place(ui, 40, 650, 1200, 48), 4, ui.px(12))
        tip = "The same seats and running scores, with a fresh deal"
        button(ui, again, "Rematch", self._rematch, icon="redo", fill=theme.ACCENT, tip=tip, size=18)
        button(ui, replay, "Replay", lambda: app.push(ReplayScene(app, self._session)), icon="play", size=18)
        button(ui, board, "Final board", app.pop, icon="eye", size=18)
        button(ui, title, "Title", partial(back_to_title, app), icon="menu", size=18)


def _draw_weapon(ui: Ui, cell: pygame.Rect, row: Row) -> None:
    assert row.picture
    centred(ui, art.weapon(row.picture[1], cell.height * 0.85), cut_left(cell, cell.height, ui.px(4)))
    words = cell.inflate(0, min(0, ui.px(42) - cell.height))
    label(ui, cut_top(words, words.height // 2), row.text, Style(16, theme.TEXT, Face.BOLD))
    label(ui, words, row.detail, Style(15, theme.TONES[row.tone]))


def _draw_standing(ui: Ui, line: pygame.Rect, standing: Standing, in_match: bool) -> None:
    panel(ui, line, theme.PANEL_RAISED, theme.ACCENT if standing.crowned else None)
    space, ink = line.inflate(-ui.px(20), -ui.px(8)), theme.ACCENT if standing.crowned else theme.TEXT
    seat_badge(ui, cut_left(space, ui.px(30), ui.px(10)), standing.player)
    words, crown = cut_left(space, ui.px(316)), cut_left(space, ui.px(36))
    label(ui, cut_top(words, ui.px(30)), standing.seat.name, Style(18, ink, Face.BOLD))
    label(
        ui, words, f"{wording.counted(standing.survivors, 'survivor')}, {wording.counted(standing.kills, 'kill')}", NOTE
    )
    if standing.crowned:
        centred(ui, art.icon("crown", ui.px(30), theme.ACCENT), crown)
    label(ui, cut_top(space, ui.px(30)), wording.points(standing.score), Style(24, ink, Face.HEADING, "right"))
    total = f"{wording.points(standing.running)} in all" if in_match else "score"
    label(ui, space, total, NOTE._replace(align="right"))
