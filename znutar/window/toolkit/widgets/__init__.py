"""Themed widgets in immediate mode: a scene calls them as it draws, and its `Ui` remembers them for the next input."""

from znutar.window.toolkit.widgets.controls import button, choice, columns, cut_top, panel, toggle
from znutar.window.toolkit.widgets.rows import numbered, scroll_list
from znutar.window.toolkit.widgets.text import Style, label, paragraph, text_height
from znutar.window.toolkit.widgets.text_field import field
from znutar.window.toolkit.widgets.ui import Control, Ui

__all__ = [
    "Control",
    "Style",
    "Ui",
    "button",
    "choice",
    "columns",
    "cut_top",
    "field",
    "label",
    "numbered",
    "panel",
    "paragraph",
    "scroll_list",
    "text_height",
    "toggle",
]
