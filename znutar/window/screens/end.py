"""The end screen, with pages for the story of the game, the crew's fates, the scores and the series."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import pygame

from game.model.endings import Result
from game.model.words import listing
from znutar.planning.rows import Row, Tone
from znutar.session import Session
from znutar.text import wording
from znutar.text.wording import capital
from znutar.window.screens import missions, records, series
from znutar.window.screens.achievement import Achievement
from znutar.window.screens.chance_graph import TICK, tick_step
from znutar.window.screens.extension import GameWindow, Verdict
from znutar.window.screens.hands import FatesPage
from znutar.window.screens.page import (
    NOTE,
    Page,
    back_to_title,
    backdrop,
    card,
    centred,
    cut_left,
    place,
    shout,
)
from znutar.window.screens.replay import ReplayScene
from znutar.window.screens.standings import Census, Standing, census_by_turn, standings
from znutar.window.screens.story import StoryPage
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Colour, Face
from znutar.window.toolkit.widgets import Style, Ui, button, columns, cut_top, label, panel, scroll_list
from znutar.window.toolkit.widgets.players import seat_badge
from znutar.window.toolkit.widgets.rows import list_height
from znutar.window.toolkit.widgets.ui import Action

_VERDICTS = {
    Result.CREW: ("The ship is saved!", theme.ACCENT, partial(art.crew, "captain")),
    Result.MONSTERS: ("The green things have the ship!", theme.MONSTER, partial(art.monster, "adult")),
    Result.DRAW: ("Nobody wins", theme.WARNING, partial(art.fx, "burst")),
    Result.UNFINISHED: ("Out of time", theme.INFO, partial(art.monster, "baby", stunned=True)),
}
_MISSION_HEADLINES = {Result.CREW: "Mission accomplished!", Result.MONSTERS: "Mission failed"}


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
        usual = _MISSION_HEADLINES.get(view.ending.result) if view.level.mission else None
        self.headline = self.verdict.headline or usual or _VERDICTS[view.ending.result][0]
        self._census = census_by_turn(session)
        self.reviewer = app.reviewer(session)
        story = StoryPage(app.additions_of(view.level).presenter, self.reviewer, self._replay)
        self._pages = {"The story": story.draw, "The crew": FatesPage(session).draw, "Scores": self._draw_scores}
        if any(seat.scores or seat.carried for seat in session.seats.players):
            self._pages["Series"] = lambda ui: series.draw(ui, self.standings)
        people = [seat for seat in session.seats.as_usual().players if seat.is_human]
        self._page = "The crew" if people[1:] else "The story"
        self.achievement = Achievement(session)
        if view.level.mission:
            self._pages, self._page = {"Medals": self.achievement.draw_medals, **self._pages}, "Medals"

    def update(self, seconds: float) -> None:
        self.reviewer.update()

    @property
    def busy(self) -> bool:
        return self.reviewer.has_news

    def _replay(self, place: int = 0, advising: bool = False) -> None:
        self.app.push(replay := ReplayScene(self.app, self._session, self.reviewer))
        replay.cursor.seek(place)
        replay.advising = advising

    def _turn_to(self, page: str) -> None:
        self._page = page

    def draw(self, ui: Ui) -> None:
        _, colour, picture = _VERDICTS[self._ending.result]
        backdrop(ui, "")
        centred(ui, picture(ui.px(104)), place(ui, 40, 12, 104, 104))
        shout(ui, place(ui, 160, 10, 740, 74), self.headline, Style(58, colour, Face.TITLE))
        story = f"Turn {self._session.view.turn}. {self.verdict.story}"
        if len(self.standings) > 1 and (crowned := [it.seat.name for it in self.standings if it.crowned]):
            story += f" The crown goes to {listing(crowned)}."
        tabs = place(ui, 1240 - 110 * len(self._pages), 80, 110 * len(self._pages), 36)
        label(ui, place(ui, 160, 80, 1068 - 110 * len(self._pages), 40), story, Style(18))
        self._draw_record(ui)
        self._draw_buttons(ui)
        for page, tab in zip(self._pages, columns(tabs, len(self._pages), ui.px(6)), strict=True):
            button(
                ui, tab, page, partial(self._turn_to, page), fill=theme.INFO if page == self._page else None, size=16
            )
        self._pages[self._page](ui)

    def _draw_record(self, ui: Ui) -> None:
        achievement, note = self.achievement, NOTE._replace(align="right")
        style = Style(20, theme.GOOD, Face.HEADING, "right") if achievement.news else note
        label(ui, place(ui, 910, 16, 330, 30), achievement.news or achievement.caveat, style)
        if achievement.daily:
            origin = f"Daily challenge, {records.day_name(achievement.daily)}"
        else:
            origin = "Played on from another game" if self.seed is None else f"Seed {self.seed}"
        label(ui, place(ui, 910, 46, 330, 26), origin, note)

    def _draw_scores(self, ui: Ui) -> None:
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
        _draw_census_chart(ui, card(ui, chart, "Turn by turn"), self._census)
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

    def _ways_on(self) -> list[tuple[str, str, Action, str]]:
        """Each button's text, icon, action and tip. The likeliest is first."""
        app, achievement, seats = self.app, self.achievement, self._session.seats.as_usual()
        if not achievement.in_campaign or seats.players[1:] or seats.ids(human=True) != [1]:
            return [("Rematch", "redo", self._rematch, "The same seats and running scores, with a fresh deal")]
        again = "Try again", "redo", partial(missions.brief, app, achievement.level), "This mission, with a fresh deal"
        onward: tuple[str, str, Action, str]
        if following := achievement.next_mission:
            onward = "Next mission", "play", partial(missions.brief, app, following.name), following.title
        else:
            onward = "Missions", "flag", lambda: app.push(missions.MissionsScene(app)), ""
        return [onward, again] if self._ending.result is Result.CREW else [again, onward]

    def _draw_buttons(self, ui: Ui) -> None:
        app, ways_on = self.app, self._ways_on()
        *first, replay, board, title = columns(place(ui, 40, 650, 1200, 48), 3 + len(ways_on), ui.px(12))
        for (text, icon, action, tip), box in zip(ways_on, first, strict=True):
            button(ui, box, text, action, icon=icon, fill=theme.ACCENT if box is first[0] else None, tip=tip, size=18)
        button(ui, replay, "Replay", self._replay, icon="play", size=18)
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
    seat_badge(ui, cut_left(space, ui.px(30), ui.px(10)), standing.player, standing.initial)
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


def _draw_census_chart(ui: Ui, rect: pygame.Rect, history: Sequence[Census]) -> None:
    space = rect.copy()
    legends = iter(columns(cut_top(space, ui.px(30), ui.px(8)), 2))
    plot = pygame.Rect(space.left + ui.px(34), space.top, space.width - ui.px(48), space.height - ui.px(24))
    peak = max(1, *(max(census.crew, census.monsters) for census in history))
    rise, first, turns = tick_step(peak, 5), history[0].turn, max(1, history[-1].turn - history[0].turn)
    ceiling = math.ceil(peak / rise) * rise

    def at(turn: int, number: int) -> tuple[float, float]:
        return plot.left + plot.width * (turn - first) / turns, plot.bottom - plot.height * number / ceiling

    tick = pygame.Rect(0, 0, ui.px(40), ui.px(18))
    for number in range(0, ceiling + 1, rise):
        left, height = at(first, number)
        pygame.draw.line(ui.surface, theme.PANEL_HOVER, (left, height), (plot.right, height))
        label(ui, tick.move_to(center=(left - ui.px(22), height)), str(number), TICK)
    for turn in range(first, first + turns + 1, tick_step(turns, max(1, plot.width // ui.px(45)))):
        label(ui, tick.move_to(center=(at(turn, 0)[0], plot.bottom + ui.px(16))), str(turn or "Start"), TICK)
    for name, colour, square, picture, numbers in (
        ("Crew", theme.INFO, True, art.icon("person", ui.px(20), theme.INFO), [one.crew for one in history]),
        ("Monsters", theme.MONSTER, False, art.monster("adult", ui.px(24)), [one.monsters for one in history]),
    ):
        _line(ui, [at(census.turn, number) for census, number in zip(history, numbers, strict=True)], colour, square)
        legend = next(legends)
        _marker(ui, cut_left(legend, ui.px(16)).center, colour, square)
        centred(ui, picture, cut_left(legend, ui.px(28), ui.px(4)))
        text = f"{name}: from {numbers[0]} to {numbers[-1]}"
        label(ui, legend, text, Style(14, colour, Face.BOLD))


def _line(ui: Ui, points: Sequence[tuple[float, float]], colour: Colour, square: bool) -> None:
    for start, end in pairwise(points):
        pygame.draw.aaline(ui.surface, colour, start, end, ui.px(3))
    for point in points[:: -tick_step(len(points), 25)]:
        _marker(ui, point, colour, square)


def _marker(ui: Ui, centre: tuple[float, float], colour: Colour, square: bool) -> None:
    """The sides differ in shape as well as in colour."""
    if square:
        ui.surface.fill(colour, pygame.Rect(0, 0, ui.px(9), ui.px(9)).move_to(center=centre))
    else:
        pygame.draw.aacircle(ui.surface, colour, centre, ui.px(5))
