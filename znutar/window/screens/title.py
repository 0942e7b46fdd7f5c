"""The title screen."""

from functools import partial
from typing import NamedTuple

import pygame

from userinput.errors import InputError
from znutar.session import Session
from znutar.window.screens import game, load
from znutar.window.screens.extension import GameWindow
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


class TitleScene(Scene):
    """It stays at the bottom of the stack for as long as the window is open."""

    app: GameWindow

    def __init__(self, app: GameWindow) -> None:
        super().__init__(app)
        app.on_help = partial(show_rules, app)
        app.begin_game = partial(game.begin, app)
        self.autosave = ""
        """What Continue would go on with, if anything."""
        self._latest: load.SaveFile | None = None
        self.resurface()
        self.ui.focus = self.entries()[0].text

    def entries(self) -> list[Entry]:
        app = self.app
        latest = Entry("Continue", "play", self._resume, self.autosave)
        return [
            *([latest] if self.autosave else []),
            Entry("New game", "star", lambda: app.push(NewGameScene(app))),
            Entry("Tutorial", "bulb", partial(start_tutorial, app)),
            Entry("Load", "save", lambda: app.push(LoadScene(app, "Load", resume))),
            Entry("Replay", "eye", lambda: app.push(LoadScene(app, "Replay", replay))),
            Entry("Rules", "book", partial(show_rules, app)),
            Entry("Settings", "gear", lambda: app.push(SettingsDialog(app))),
            Entry("Quit", "cross", app.quit),
        ]

    def _resume(self) -> None:
        self.resurface()  # Another window may have played since.
        if self._latest:
            resume(self.app, self._latest.path)

    def resurface(self) -> None:
        if (found := load.latest_autosave()) != self._latest:
            self._latest = found
            try:
                self.autosave = load.progress(Session.open(found.path), "\n") if found else ""
            except InputError:
                self.autosave = "The last game will not open. Continue to see what can be done."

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
        height = ui.px(sum(60 + 52 * bool(entry.about) for entry in entries))
        label(
            ui, space.move_to(height=ui.px(54), bottom=space.bottom), _CREDIT, Style(13, theme.TEXT_DIM, align="centre")
        )
        cut_top(space, (space.height - ui.px(54) - height) // 2)
        for entry in entries:
            line, fill = cut_top(space, ui.px(50), ui.px(10)), theme.ACCENT if entry is entries[0] else None
            button(ui, line, entry.text, entry.action, icon=entry.icon, fill=fill, size=20)
            if entry.about:
                label(ui, cut_top(space, ui.px(52)).move(0, -ui.px(5)), entry.about, NOTE._replace(align="centre"))
