"""The one table of what the application knows of each rule module. It mirrors `game.modules`.

Only the commands and the lab read it. They hand down the small object that each part needs.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.model.level import Level
from znutar.mail.actions import ACTIONS
from znutar.mail.verbs import Vocabulary
from znutar.modules import classic, plot, rogue, stress
from znutar.modules.record import DiceSystem, Module
from znutar.storage.sheets import SheetFile, system_of
from znutar.text.presenter import Presenter

if TYPE_CHECKING:
    from znutar.window.screens.extension import LevelAdditions

SYSTEMS: dict[str, DiceSystem] = {"stress": stress.MODULE, "plot": plot.MODULE, "rogue": rogue.MODULE}
VARIANTS: dict[str, Module] = {"classic": classic.MODULE}


def _modules_of(level: Level) -> list[Module]:
    return [SYSTEMS.get(rules.name) or VARIANTS[rules.name] for rules in level.modules]


def presenter_of(level: Level) -> Presenter:
    return Presenter(level, [module.presenter for module in _modules_of(level)])


def vocabulary_of(level: Level) -> Vocabulary:
    """Every module's questions are known, so that an answer meant for another game is refused, not passed over."""
    verbs = {word: verb for module in _modules_of(level) for word, verb in module.verbs.items()}
    questions = {topic: why for module in (SYSTEMS | VARIANTS).values() for topic, why in module.questions.items()}
    standing = {topic: deed for module in _modules_of(level) for topic, deed in module.standing.items()}
    fleets = [module.boats for module in _modules_of(level) if module.boats]
    return Vocabulary(ACTIONS | verbs, questions, standing, lambda view: [it for boats in fleets for it in boats(view)])


def additions_of(level: Level) -> "LevelAdditions":
    from znutar.window.board.additions import Additions

    return Additions(presenter_of(level), [module.window() for module in _modules_of(level) if module.window])


def open_sheet(path: Path) -> SheetFile[Any]:
    """A character sheet of any system."""
    system = system_of(path)
    return SheetFile(path, SYSTEMS[system].sheet, system)
