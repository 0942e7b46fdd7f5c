"""The boxed game in the application: its wording, its written orders and its part of the window."""

from typing import TYPE_CHECKING

from game.modules.classic.voyage import COURSE
from znutar.modules.classic.presenter import ClassicPresenter
from znutar.modules.classic.sentences import VERBS, boats
from znutar.modules.record import Module

if TYPE_CHECKING:
    from znutar.window.screens.extension import WindowExtension


def _window() -> "WindowExtension":
    from znutar.modules.classic.window import ClassicExtension

    return ClassicExtension()


MODULE = Module(
    presenter=ClassicPresenter(),
    verbs=VERBS,
    boats=boats,
    questions={COURSE: "no boat is waiting for a course"},
    window=_window,
)
