"""The stress system's actions, as they are written and read."""

from collections.abc import Callable

from game.decisions import Action, Order
from game.modules.stress.actions import StressCommand, StressHelp, StressReload, StressSneak, StressTreat
from game.pieces import CrewId
from game.view import View
from znutar.records.orders import crew as crew_orders
from znutar.records.orders import verbs
from znutar.records.orders.names import Names, UnreadableError, Words
from znutar.records.wording import action_clause

_FOR_A_MATE = {StressHelp: "help", StressCommand: "command", StressTreat: "treat"}


@action_clause.register
def _(action: StressHelp | StressCommand | StressTreat, view: View) -> str:
    return f"{_FOR_A_MATE[type(action)]} {view.name(action.crew)}"


@action_clause.register
def _(action: StressSneak, view: View) -> str:
    return f"sneak to {view.level.ship.name(action.area)}"


@action_clause.register
def _(action: StressReload, view: View) -> str:
    return "reload"


def _for_a_mate(kind: Callable[[CrewId], Action]) -> Callable[[Names, CrewId, Order, Words], Action]:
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


verbs.SYNONYMS.update(help=("assist",), command=("calm",), treat=("revive",), sneak=(), reload=())
crew_orders.ACTIONS.update(
    {verb: _for_a_mate(kind) for kind, verb in _FOR_A_MATE.items()}, sneak=_sneak, reload=_reload
)
