"""The daily challenge's screen. It shows nothing of the deal."""

from datetime import date, timedelta
from functools import partial

import pygame

import levels
from userinput.errors import InputError
from znutar.planning.rows import Row, Tone
from znutar.session import daily
from znutar.storage.progress import Progress
from znutar.text.wording import counted
from znutar.window.screens import game, history, load, records
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.page import NOTE, Page, backdrop, card, centred, cut_left, place
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, scroll_list

_DAYS_SHOWN = 7
_TERMS = (
    (
        "star",
        "The same for everyone",
        "Every player gets this ship, these weapons and these dice. It changes at midnight UTC.",
    ),
    ("flag", "Your first attempt counts", "You can leave it and come back. Any later attempt is practice."),
)


def _standing(progress: Progress, day: date) -> str:
    """How that day's challenge went, in a word or two."""
    if played := daily.result(progress, day):
        return records.outcome(played)
    return "Under way" if daily.under_way(progress, day) else "Given up" if day in progress.dailies else "Not played"


class DailyScene(Page):
    def __init__(self, app: GameWindow) -> None:
        super().__init__(app, focus="Play")
        self.resurface()

    def resurface(self) -> None:
        self.day = daily.today()
        self._progress, self._trouble = records.recall()
        self._blueprint = levels.load(daily.challenge(self.day).level)
        self._unfinished = daily.under_way(self._progress, self.day)
        self._titles = {it.name: it.title for it in levels.built_in()}
        self.week = [self._day_row(self.day - timedelta(ago)) for ago in range(_DAYS_SHOWN)]

    @property
    def busy(self) -> bool:
        return self.day != daily.today()

    def update(self, seconds: float) -> None:
        if self.busy:
            self.resurface()

    def _billing(self, day: date) -> str:
        level, opponent = daily.challenge(day)
        return f"{self._titles[level]}, against the {records.opponent_name(opponent)}"

    def _day_row(self, day: date) -> Row:
        detail = self._billing(day)
        row = Row(records.day_name(day), detail, _standing(self._progress, day), ("icon", "minus"), note_tone=Tone.DIM)
        if played := daily.result(self._progress, day):
            return row._replace(
                detail=f"{detail}\n{records.no_best(played) or records.figures(played)}",
                picture=("icon", "crown" if played.won else "skull"),
                action=partial(history.replay, self.app, played),
                note_tone=Tone.GOOD if played.won else Tone.WARNING,
            )
        if path := daily.under_way(self._progress, day):
            return row._replace(
                picture=("icon", "play"), action=partial(load.resume, self.app, path), note_tone=Tone.ACCENT
            )
        return row

    def _play(self) -> None:
        self.resurface()  # Another window may have begun it since.
        if self._unfinished:
            load.resume(self.app, self._unfinished)
            return
        try:
            session, path = daily.begin(self.day)
        except InputError as error:
            session, path = daily.game(self.day, practice=True), None
            self.app.toasts.show(f"This attempt is practice, because it cannot be recorded. {error}", theme.WARNING)
        game.begin(self.app, session, path)

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "Daily challenge")
        self._draw_today(ui, card(ui, place(ui, 40, 84, 660, 552), records.day_name(self.day)))
        days = daily.streak(self._progress, self.day)
        heading = f"{counted(days, 'day')} in a row" if days > 1 else "The last seven days"
        rows = [Row(self._trouble, tone=Tone.WARNING)] if self._trouble else self.week
        scroll_list(ui, card(ui, place(ui, 712, 84, 528, 438), heading), "week", rows)
        tomorrow = self._billing(self.day + timedelta(1))
        label(ui, card(ui, place(ui, 712, 534, 528, 102), "Tomorrow"), tomorrow, Style(17))
        practice = self.day in self._progress.dailies or self._trouble
        text = "Continue" if self._unfinished else "Practise" if practice else "Play"
        button(ui, place(ui, 1020, 650, 220, 48), text, self._play, key="Play", icon="play", fill=theme.ACCENT, size=20)
        self.draw_back(ui)

    def _draw_today(self, ui: Ui, space: pygame.Rect) -> None:
        level, opponent = self._blueprint.level, records.opponent_name(daily.challenge(self.day).opponent)
        label(ui, cut_top(space, ui.px(52)), level.name, Style(36, theme.TEXT, Face.HEADING))
        label(
            ui,
            cut_top(space, ui.px(32)),
            f"You command the crew, against the {opponent}",
            Style(18, theme.ACCENT, Face.BOLD),
        )
        label(ui, cut_top(space, ui.px(64), ui.px(14)), self._blueprint.about or "", Style(16))
        size, crew = ui.px(104), level.starting_crew()[:3]
        pictures = [*(art.crew(one, size) for one in crew), art.monster("baby", size), art.monster("adult", size)]
        for picture, cell in zip(pictures, columns(cut_top(space, ui.px(140), ui.px(14)), len(pictures)), strict=True):
            centred(ui, picture, cell)
        for icon, name, text in _TERMS:
            line = cut_top(space, ui.px(82), ui.px(6))
            centred(ui, art.icon(icon, ui.px(28), theme.INFO), cut_left(line, ui.px(40), ui.px(10)))
            label(ui, cut_top(line, ui.px(30)), name, Style(17, theme.TEXT, Face.BOLD))
            label(ui, line.move_to(height=ui.px(46)), text, NOTE)
