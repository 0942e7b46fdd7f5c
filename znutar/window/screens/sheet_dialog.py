"""Bringing a character sheet aboard, in the place of a crew member's own."""

import re
from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace

from game.pieces import CrewId
from userinput.errors import InputError
from znutar.planning.rows import Row, Tone
from znutar.window.screens.choices import Choices, sheet_names, sheets_folder
from znutar.window.screens.page import legible
from znutar.window.toolkit import theme
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Ui, button, choice


class SheetDialog(Dialog):
    """It changes `choices` in place, and then calls `changed`. A faulty sheet changes nothing."""

    def __init__(self, app: App, choices: Choices, changed: Callable[[], object]) -> None:
        super().__init__(app, "Bring a character aboard", buttons=[("Done", None)], width=640)
        self._choices, self._changed = choices, changed
        blueprint = replace(choices, sheets={}).blueprint()
        level, self._system = blueprint.level, blueprint.system
        self._crew = {crew: level.crew[crew].name for crew in level.starting_crew()}
        self._files = sheet_names()
        self._member, self._file = next(iter(self._crew)), next(iter(self._files), "")
        self.form_lines = 3 if self._files else 0
        self._list()

    def _list(self, error: str = "") -> None:
        self.rows = [Row(legible(error), tone=Tone.DANGER)] if error else []
        command = f"znutar character {self._system} -o hero.toml"
        where = f"Sheets are the .toml files in {legible(str(sheets_folder()))}"
        self.rows.append(Row(f"{where}\nThis command writes a new one: {command}", tone=Tone.DIM))
        for crew, path in self._choices.sheets.items():
            text = f"{self._files.get(path, legible(path))}, as {self._crew.get(crew, crew)}"
            self.rows.append(Row(text, note="Remove", picture=("crew", crew), action=partial(self._remove, crew)))
        self.ui.scrolls.clear()

    def _add(self) -> None:
        sheets = self._choices.sheets | {self._member: self._file}
        try:
            replace(self._choices, sheets={self._member: self._file}).blueprint()
        except InputError as error:
            # The faults are told as those of a setting, which nobody here has typed.
            faults = re.sub(r"(?m)^--set .*?': (systems\.\w+\.sheets\.\w+(\.|: ))?", "", str(error))
            self._list(f"{self._files[self._file]} stays ashore:\n{faults}")
        else:
            self._keep(sheets)

    def _remove(self, crew: CrewId) -> None:
        self._keep({one: path for one, path in self._choices.sheets.items() if one != crew})

    def _keep(self, sheets: dict[CrewId, str]) -> None:
        self._choices.sheets = sheets
        self._changed()
        self._list()

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        if lines:
            choice(ui, lines[0], "Sheet", self._files, self._file, partial(setattr, self, "_file"))
            choice(ui, lines[1], "In the place of", self._crew, self._member, partial(setattr, self, "_member"))
            button(ui, lines[2], "Bring aboard", self._add, icon="plus", fill=theme.ACCENT)
