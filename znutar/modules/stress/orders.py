"""The stress system's actions, as they are written and read."""

from collections.abc import Callable

from game.decisions import Action, Order
from game.modules.stress.actions import StressCommand, StressHelp, StressReload, StressSneak, StressTreat
from game.pieces import CrewId
from znutar.mail.names import Names, UnreadableError, Words
from znutar.mail.verbs import ActionReader, Verb
from znutar.text.wording import Clauses


def _for_a_mate(kind: Callable[[CrewId], Action]) -> ActionReader:
    def read(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
        if not words:
            raise UnreadableError("name the crew member whom it is for")
        return kind(names.crew(words))

    return read


def _sneak(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    if not words or not order.move:
        raise UnreadableError("write `move AREA, sneak AREA`: first where the monsters are, and then the area beyond")
    return StressSneak(names.area(words))


def _reload(names: Names, crew: CrewId, order: Order, words: Words) -> Action:
    held = names.view.crew[crew].weapon
    if list(words) not in ([], ["weapon"], ["it"]) and names.weapon(words) != (held and held.kind):
        raise UnreadableError(f"{names.view.name(crew)} can reload only the weapon that he holds")
    return StressReload()


CLAUSES: Clauses = {
    StressHelp: lambda it, view: f"help {view.name(it.crew)}",
    StressCommand: lambda it, view: f"command {view.name(it.crew)}",
    StressTreat: lambda it, view: f"treat {view.name(it.crew)}",
    StressSneak: lambda it, view: f"sneak to {view.level.ship.name(it.area)}",
    StressReload: lambda it, view: "reload",
}
VERBS = {
    "help": Verb(_for_a_mate(StressHelp), ("assist",)),
    "command": Verb(_for_a_mate(StressCommand), ("calm",)),
    "treat": Verb(_for_a_mate(StressTreat), ("revive",)),
    "sneak": Verb(_sneak),
    "reload": Verb(_reload),
}
