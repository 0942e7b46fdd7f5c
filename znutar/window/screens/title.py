"""The title screen."""

from functools import partial
from typing import NamedTuple

import pygame

import levels
from userinput.errors import InputError
from znutar.session import Session, daily
from znutar.window.screens import game, load, missions, records
from znutar.window.screens.daily import DailyScene
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.history import HistoryScene
from znutar.window.screens.load import LoadScene, replay, resume
from znutar.window.screens.new_game import NewGameScene
from znutar.window.screens.page import NOTE, backdrop, cut_left, shout
from znutar.window.screens.rules import show_rules
from znutar.window.screens.tutorial.scene import start as start_tutorial
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.app import Scene
from znutar.window.toolkit.dialog import SettingsDialog
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import Style, Ui, button, cut_top, label
from znutar.window.toolkit.widgets.ui import Action

_MENU = 310
_TAGLINE = "Something green is aboard, and it is multiplying"
_CREDIT = "An unofficial fan version of Tom Wham's The Awful Green Things From Outer Space"


class Entry(NamedTuple):
    text: str
    icon: str
    action: Action
    about: str = ""


def _room(entry: Entry) -> int:
    """For the words under its button."""
    return 0 if not entry.about else 52 if entry.text == "Continue" else 34


class TitleScene(Scene):
    """It stays at the bottom of the stack for as long as the window is open."""

    app: GameWindow

    def __init__(self, app: GameWindow) -> None:
        super().__init__(app)
        app.on_help = partial(show_rules, app)
        app.begin_game = partial(game.begin, app, briefed=True)
        self.autosave = ""
        """What Continue would go on with, if anything."""
        self._latest: load.SaveFile | None = None
        self._more = False
        self.resurface()

    def entries(self) -> list[Entry]:
        return self._rarer() if self._more else self._usual

    def _rarer(self) -> list[Entry]:
        app = self.app
        return [
            Entry("Load", "save", lambda: app.push(LoadScene(app, "Load", resume))),
            Entry("Replay", "eye", lambda: app.push(LoadScene(app, "Replay", replay))),
            Entry("Tutorial", "bulb", partial(start_tutorial, app)),
            Entry("Rules", "book", partial(show_rules, app)),
            Entry("Settings", "gear", lambda: app.push(SettingsDialog(app))),
            Entry("Back", "arrow_left", partial(self._show_more, False)),
        ]

    def _menu(self) -> list[Entry]:
        """What the player was doing comes first."""
        app, (progress, trouble) = self.app, records.recall()
        games, today = progress.games, daily.today()
        newcomer = not (games or trouble or load.newest_first())
        challenge = Entry("Daily challenge", "die", lambda: app.push(DailyScene(app)))
        new_game = Entry("New game", "star", lambda: app.push(NewGameScene(app)))
        campaign = Entry("Missions", "flag", lambda: app.push(missions.MissionsScene(app)))
        names, mission = [it.name for it in levels.campaign()], missions.up_next(games)
        on_campaign = games[-1].level in names if games else newcomer
        if self.autosave:
            lead = [Entry("Continue", "play", self._resume, self.autosave)]
        elif on_campaign and mission:
            text, about = "Next mission" if games else "First mission", f"Mission {mission.mission}: {mission.title}"
            lead = [Entry(text, "play", partial(missions.brief, app, mission.name), about)]
        elif games and games[-1].daily and today not in progress.dailies:
            lead = [challenge._replace(about=f"{records.day_name(today)}'s is waiting")]
        else:
            lead = [new_game]
        if newcomer:
            lead.append(
                Entry("Tutorial", "bulb", partial(start_tutorial, app), "Or learn the clicks first, in three turns")
            )
        rest = [
            *[campaign] * bool(names),
            challenge,
            new_game,
            *[Entry("History", "crown", lambda: app.push(HistoryScene(app)))] * (not newcomer),
            Entry("More", "menu", partial(self._show_more, True)),
            Entry("Quit", "cross", app.quit),
        ]
        return [*lead, *(entry for entry in rest if entry.text != lead[0].text)]

    def _show_more(self, more: bool) -> None:
        self._more = more
        self.ui.focus = self.entries()[0].text

    def handle(self, event: pygame.Event) -> None:
        if self._more and event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._show_more(False)
        else:
            super().handle(event)

    def _resume(self) -> None:
        self.resurface()  # Another window may have played since.
        if self._latest and self.autosave:
            resume(self.app, self._latest.path)

    def resurface(self) -> None:
        if (found := load.latest_autosave()) != self._latest:
            self._latest = found
            try:
                session = Session.open(found.path) if found else None
                self.autosave = load.progress(session, "\n") if session and not session.view.ending else ""
            except InputError:
                self.autosave = "The last game will not open. Continue to see what can be done."
        self._usual = self._menu()
        self._show_more(False)

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "")
        ui.stage = sky = ui.rect
        # The drawing runs off its sides and its foot, so in a wide window it is the menu that grows.
        picture = art.svg("title.svg", (sky.width - ui.px(_MENU), sky.height - ui.px(130)))
        menu = cut_left(sky, sky.width - picture.width)
        ui.surface.blit(picture, picture.get_rect(bottomleft=sky.move(0, 1).bottomleft))
        words = pygame.Rect(sky.left, (sky.height - picture.height - ui.px(170)) // 2, picture.width, 0)
        words.top = max(0, words.top)
        shout(ui, cut_top(words, ui.px(140)), "Znutar", Style(112, theme.MONSTER, Face.TITLE, "centre"))
        label(ui, cut_top(words, ui.px(30)), _TAGLINE, Style(22, theme.TEXT, Face.HEADING, "centre"))
        self._draw_menu(ui, menu)

    def _draw_menu(self, ui: Ui, rect: pygame.Rect) -> None:
        ui.surface.fill(theme.PANEL, rect)
        ui.surface.fill(theme.BORDER, rect.move_to(width=ui.px(2), right=rect.right))
        space, entries = rect.inflate(ui.px(_MENU - 48) - rect.width, -ui.px(32)), self.entries()
        height = ui.px(sum(60 + _room(entry) for entry in entries))
        label(
            ui, space.move_to(height=ui.px(54), bottom=space.bottom), _CREDIT, Style(13, theme.TEXT_DIM, align="centre")
        )
        cut_top(space, (space.height - ui.px(54) - height) // 2)
        for entry in entries:
            line, fill = cut_top(space, ui.px(50), ui.px(10)), theme.ACCENT if entry is self._usual[0] else None
            button(ui, line, entry.text, entry.action, icon=entry.icon, fill=fill, size=20)
            if entry.about:
                label(
                    ui,
                    cut_top(space, ui.px(_room(entry))).move(0, -ui.px(5)),
                    entry.about,
                    NOTE._replace(align="centre"),
                )
