"""The new-game screen."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import pygame
from msgspec.structs import replace

from game import modules
from game.model.level import MAX_PLAYERS
from game.pieces import CrewId
from levels import Blueprint
from levels.fields import MAX_NAME
from userinput.errors import InputError
from znutar.planning.rows import Row, Tone
from znutar.session import Session, bests, results
from znutar.session.loop import ADVISER
from znutar.storage.seats import HUMAN, Seats
from znutar.text.presenter import Presenter
from znutar.text.wording import capital, counted
from znutar.window.screens import game, records
from znutar.window.screens.choices import (
    FIRST_OPPONENT,
    OCCUPANTS,
    RULES,
    Chair,
    Choices,
    level_names,
    system_names,
)
from znutar.window.screens.extension import GameWindow
from znutar.window.screens.options_dialog import OptionsDialog
from znutar.window.screens.page import NOTE, Page, backdrop, card, centred, cut_left, legible, place, prompted
from znutar.window.screens.sheet_dialog import SheetDialog
from znutar.window.toolkit import art, theme
from znutar.window.toolkit.theme import Face
from znutar.window.toolkit.widgets import (
    Control,
    Style,
    Ui,
    button,
    choice,
    columns,
    cut_top,
    label,
    panel,
    scroll_list,
)
from znutar.window.toolkit.widgets.controls import focus_ring
from znutar.window.toolkit.widgets.players import seat_badge

# A name, a line about it, and who plays the crew and the GM.
_PRESETS = (
    ("Save the ship", "You command the crew, against the AI", HUMAN, FIRST_OPPONENT),
    ("Be the monsters", "You are the GM, and the AI is lunch", ADVISER, HUMAN),
    ("Watch", "The AI plays both sides", ADVISER, ADVISER),
)
_STANDARD = "The board game's own dice: they add up, and kill when they reach the target's Con."
_FLAVOUR_LENGTH = 130
_FAULTY = "this level has faults: mend it, or pick another"


class NewGameScene(Page):
    def __init__(self, app: GameWindow) -> None:
        super().__init__(app, focus="Start")
        self.choices = Choices.load()
        self.about: list[Row] = []
        self.flavour = ""
        self._levels = level_names()
        self._blueprint: Blueprint | None = None
        self._rules_changed = 0
        self._bests = bests.bests(records.recall()[0].games)
        self._read_level()

    def _read_level(self) -> None:
        try:
            self._blueprint = self.choices.blueprint()
        except InputError as error:
            self._blueprint = self.game = None
            self.flavour = ""
            self.about = [Row(legible(str(error)), tone=Tone.DANGER)]
            return
        level, self.game = self._blueprint.level, Session.new(self._blueprint, Seats.of()).view
        self.flavour = _flavour(self.app.additions_of(level).presenter)
        sizes = f"{len(level.starting_crew())} crew, {counted(len(level.ship.areas), 'area')}"
        self.about = [Row(level.name, f"{sizes}, {counted(len(level.weapons), 'kind')} of weapon", heading=True)]
        self.about.append(Row(legible(self._blueprint.about or "")))
        key = results.level_key(self._blueprint)
        self.about += [
            Row(records.matchup(best.games[0]), records.best_figures(best), picture=records.best_picture(best))
            for contest, best in self._bests.items()
            if contest.level == key
        ]
        plain = replace(self.choices, rules={}).blueprint() if self.choices.rules else self._blueprint
        self._rules_changed = sum(rule.is_on(plain) != rule.is_on(self._blueprint) for rule in RULES)

    def _pick_level(self, level: str) -> None:
        self.choices.pick_level(level)
        self._read_level()

    def _set_system(self, system: str) -> None:
        self.choices.pick_system(system)
        self._read_level()

    def _start(self) -> None:
        game.begin(self.app, self.choices.session())

    def leave(self) -> None:
        try:
            self.choices.save()
        except InputError as error:
            self.app.refuse(str(error))

    def draw(self, ui: Ui) -> None:
        backdrop(ui, "New game")
        self._draw_presets(ui, place(ui, 40, 84, 1200, 76))
        self._draw_seats(ui, card(ui, place(ui, 40, 174, 692, 462), "Who plays"))
        self._draw_level(ui, card(ui, place(ui, 746, 174, 494, 258), "Level"))
        self._draw_rules(ui, card(ui, place(ui, 746, 444, 494, 192), "Options"))
        refusal = "" if self._blueprint else _FAULTY
        start = place(ui, 1020, 650, 220, 48)
        button(ui, start, "Start", self._start, icon="play", fill=theme.ACCENT, refusal=refusal, size=20)
        self.draw_back(ui)

    def _draw_presets(self, ui: Ui, rect: pygame.Rect) -> None:
        choices, size = self.choices, ui.px(62)
        pictures = art.crew("captain", size), art.monster("adult", size), art.crew("robot", size)
        humans = [chair.who == HUMAN for chair in choices.chairs], choices.gm == HUMAN
        for (name, about, crew, gm), picture, box in zip(_PRESETS, pictures, columns(rect, 3, ui.px(14)), strict=True):
            chosen = humans == ([crew == HUMAN], gm == HUMAN)
            ui.add(Control(name, box, partial(choices.preset, crew, gm)))
            ground = theme.CREAM if chosen else theme.PANEL_HOVER if ui.hovers(box) else theme.PANEL_RAISED
            panel(ui, box, ground, theme.ACCENT if chosen else theme.BORDER)
            space = box.inflate(-ui.px(24), -ui.px(20))
            centred(ui, picture, cut_left(space, size, ui.px(12)))
            if chosen:
                centred(
                    ui,
                    art.icon("tick", ui.px(24), theme.INK),
                    space.move_to(size=(ui.px(28),) * 2).move_to(right=space.right),
                )
            label(ui, cut_top(space, ui.px(32)), name, Style(23, theme.text_on(ground), Face.HEADING))
            label(ui, space, about, Style(14, theme.INK_DIM if chosen else theme.TEXT_DIM))
            focus_ring(ui, name, box)

    def _draw_seats(self, ui: Ui, space: pygame.Rect) -> None:
        choices, gap, height = self.choices, ui.px(8), ui.px(42)
        line = cut_top(space, height, gap)
        centred(ui, art.monster("adult", height), cut_left(line, height, gap))
        label(
            ui, cut_left(line, ui.px(346), gap), "The GM, who moves the monsters", Style(16, theme.MONSTER, Face.BOLD)
        )
        line.width = ui.px(206)
        choice(ui, line, "", OCCUPANTS, choices.gm, partial(setattr, choices, "gm"), "who:gm")
        for player, chair in enumerate(choices.chairs, start=1):
            line = cut_top(space, height, gap)
            seat_badge(ui, cut_left(line, height, gap), player, str(player))
            prompted(ui, cut_left(line, ui.px(346), gap), f"name:{player}", chair, "name", MAX_NAME, f"Player {player}")
            seat = partial(setattr, chair, "who")
            choice(ui, cut_left(line, ui.px(206), gap), "", OCCUPANTS, chair.who, seat, f"who:{player}")
            if len(choices.chairs) > 1:
                remove = partial(choices.chairs.pop, player - 1)
                button(ui, line, "", remove, key=f"remove:{player}", icon="cross", tip="Take this seat away")
        if len(choices.chairs) < MAX_PLAYERS:
            line = cut_top(space, height, gap)
            cut_left(line, height, gap)
            add = cut_left(line, ui.px(170), 2 * gap)
            button(ui, add, "Add a player", lambda: choices.chairs.append(Chair()), icon="plus")
            label(ui, line, f"Up to {MAX_PLAYERS} allies share out the crew, and this screen.", NOTE)
        if self.game and space.height >= ui.px(120):
            _draw_crew(ui, space.move_to(height=ui.px(120), bottom=space.bottom), self.game.level.starting_crew())

    def _draw_level(self, ui: Ui, space: pygame.Rect) -> None:
        choice(ui, cut_top(space, ui.px(36), ui.px(4)), "", self._levels, self.choices.level, self._pick_level, "level")
        scroll_list(ui, space, "about", self.about)

    def _draw_rules(self, ui: Ui, space: pygame.Rect) -> None:
        self._draw_system(ui, cut_top(space, ui.px(36), ui.px(4)), cut_top(space, ui.px(50), ui.px(6)))
        tip, refusal = "The rule options, and a seed", "" if self._blueprint else _FAULTY
        more = cut_left(space, ui.px(180), ui.px(12))
        button(ui, more, "More options", self._more, icon="gear", tip=tip, refusal=refusal)
        label(ui, space, self.hidden_choices, NOTE._replace(colour=theme.ACCENT))

    def _more(self) -> None:
        assert self._blueprint
        self.app.push(OptionsDialog(self.app, self.choices, self._blueprint, self._read_level))

    @property
    def hidden_choices(self) -> str:
        """What has been chosen under More options, which must not go unseen."""
        rules = [f"{counted(self._rules_changed, 'rule')} changed"] * bool(self._rules_changed)
        seed = self.choices.seed.strip()
        return capital(", ".join(rules + [f"seed {seed}"] * bool(seed)))

    def _draw_system(self, ui: Ui, line: pygame.Rect, below: pygame.Rect) -> None:
        choices = self.choices
        system = choices.system or (self._blueprint.system if self._blueprint else modules.STANDARD)
        picker = cut_left(line, line.width - ui.px(124), ui.px(4))
        choice(ui, picker, "Dice system", system_names(), system, self._set_system)
        text = f"Sheets: {len(choices.sheets)}" if choices.sheets else "Sheets"
        refusal = "the standard dice use no sheets" * (system == modules.STANDARD and not choices.sheets)
        tip = "Bring a character of your own aboard"
        button(ui, line, text, self._board, key="Sheets", icon="book", tip=tip, refusal=refusal)
        label(ui, below.inflate(-ui.px(20), 0), self.flavour, NOTE)

    def _board(self) -> None:
        self.app.push(SheetDialog(self.app, self.choices, self._read_level))


def _flavour(presenter: Presenter) -> str:
    """The opening of the dice system's guide: as many sentences as fit in two lines, and at least one."""
    opening = next((text for _, text in presenter.dice_guide), _STANDARD)
    runs = list(accumulate(re.split(r"(?<=[.!?]) ", opening), "{} {}".format))
    return max((run for run in runs if len(run) <= _FLAVOUR_LENGTH), key=len, default=runs[0])


def _draw_crew(ui: Ui, rect: pygame.Rect, crew: Sequence[CrewId]) -> None:
    """The level's crew, in the room that empty seats leave."""
    cells = [cell for _ in range(2) for cell in columns(cut_top(rect, ui.px(60)), 11)]
    for member, cell in zip(crew, cells, strict=False):
        centred(ui, art.crew(member, ui.px(54)), cell)
