"""The new-game screen's rarer options: the rule options and the seed."""

from collections.abc import Callable
from functools import partial

import pygame

from levels import Blueprint
from znutar.window.screens.choices import RULES, SEED_LENGTH, Choices
from znutar.window.screens.page import prompted
from znutar.window.toolkit.app import App
from znutar.window.toolkit.dialog import Dialog
from znutar.window.toolkit.widgets import Ui, columns, label, toggle


class OptionsDialog(Dialog):
    """`changed` is called whenever a rule is."""

    form_lines = len(RULES) + 1

    def __init__(self, app: App, choices: Choices, blueprint: Blueprint, changed: Callable[[], object]) -> None:
        super().__init__(app, "More options", buttons=[("Done", None)], width=500)
        self._choices, self._blueprint, self._changed = choices, blueprint, changed

    def _set_rule(self, key: str, on: bool) -> None:
        self._choices.rules[key] = on
        self._changed()

    def draw_form(self, ui: Ui, lines: list[pygame.Rect]) -> None:
        for rule, line in zip(RULES, lines, strict=False):
            on = self._choices.rules.get(rule.key, rule.is_on(self._blueprint))
            toggle(ui, line, rule.text, on, partial(self._set_rule, rule.key), rule.tip)
        name, box = columns(lines[-1], 2)
        label(ui, name.inflate(-ui.px(20), 0), "Seed, to repeat a game")
        prompted(ui, box, "seed", self._choices, "seed", SEED_LENGTH, "Fresh every game")
