"""What the application must know of a rule module."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from game.chance import Dice
from game.view import View
from znutar.mail.verbs import Boat, Verb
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
    standing: Mapping[str, str] = field(default_factory=dict)
    """Each topic of a standing answer, and what the crew do under `always`, for a letter to explain it."""
    boats: Callable[[View], Sequence[Boat]] | None = None
    window: "Callable[[], WindowExtension] | None" = None
    """A function, so that pygame is loaded only when something is drawn."""


@dataclass(frozen=True, kw_only=True)
class DiceSystem(Module):
    sheet: type
    random_sheet: Callable[[Dice], object]
    commands: Commands
