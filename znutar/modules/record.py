"""What the application must know of a rule module."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from game.chance import Dice
from znutar.mail.verbs import Verb
from znutar.text.presenter import ModulePresenter

if TYPE_CHECKING:
    from znutar.window.screens.extension import WindowExtension

Commands: TypeAlias = Mapping[str, Callable[..., None]]
"""Typer functions, by their command in `znutar.cli.tabletop`. `roll --sheet` is "roll_sheet"."""


@dataclass(frozen=True, kw_only=True)
class Module:
    presenter: ModulePresenter
    verbs: Mapping[str, Verb] = field(default_factory=dict)
    """Its actions in written orders."""
    questions: Mapping[str, str] = field(default_factory=dict)
    """Each topic that its epilogue asks about, and the refusal of an answer that comes at another time."""
    window: "Callable[[], WindowExtension] | None" = None
    """A function, so that pygame is loaded only when something is drawn."""


@dataclass(frozen=True, kw_only=True)
class DiceSystem(Module):
    sheet: type
    random_sheet: Callable[[Dice], object]
    commands: Commands
