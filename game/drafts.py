"""Who must decide what, and whether a draft is legal. It needs only a View, and rolls nothing."""

from typing import NamedTuple

from game.decisions import Action, Answer, Concede, Decision, Fault, HandOver, Order, Orders, Stand
from game.phases import Choice
from game.pieces import CrewId, Side
from game.rulebook import NO_OR_YES, rulebook_of
from game.rules import orders
from game.view import View


class Waiting(NamedTuple):
    side: Side
    kind: type[Decision]


def waiting(view: View) -> Waiting | None:
    """The decision that the game waits for; None once it is over."""
    if view.ending:
        return None
    if view.question:
        return Waiting(view.question.side, Answer)
    phase = rulebook_of(view.level).phases[view.phase]
    assert isinstance(phase, Choice)
    return Waiting(phase.side, phase.decision)


def in_epilogue(view: View) -> bool:
    """Whether the fight for the ship is over, and the game is not."""
    return not view.ending and any(phase.name == view.phase for phase in rulebook_of(view.level).epilogue)


def empty_draft(view: View) -> Decision:
    wanted = waiting(view)
    if wanted is None:
        raise ValueError("the game is over")
    return wanted.kind()


def faults(view: View, draft: Decision) -> list[Fault]:
    """Every reason that `draft` cannot be played now."""
    wanted = waiting(view)
    if wanted is None:
        return [Fault("the game is over")]
    if isinstance(draft, Concede):
        return []
    if isinstance(draft, HandOver):
        possible = draft.crew in view.crew and 1 <= draft.player <= view.players
        return [] if possible else [Fault("only a living crew member can be handed over, and only to a player")]
    if isinstance(draft, Stand):
        possible = draft.topic in rulebook_of(view.level).topics and 1 <= draft.player <= view.players
        return [] if possible and draft.choice in (None, *NO_OR_YES) else [Fault("this game never asks that")]
    if not isinstance(draft, wanted.kind):
        return [Fault(f"the game waits for {wanted.kind.__name__}, not {type(draft).__name__}")]
    if view.question:
        choices = view.question.choices
        legal = isinstance(draft, Answer) and draft.choice in (None, *choices)
        return [] if legal else [Fault(f"the answer must be {' or '.join(choices)}", view.question.crew)]
    phase = rulebook_of(view.level).phases[view.phase]
    assert isinstance(phase, Choice)
    return phase.faults(view, draft)


def order_refusal(view: View, draft: Orders, crew: CrewId, order: Order) -> str | None:
    """Why `order` cannot be his part of `draft`, if it cannot."""
    rulebook = rulebook_of(view.level)
    return orders.refusal(rulebook.actions, rulebook.restrictions, orders.Plan(view, draft), crew, order)


def action_options(plan: orders.Plan, crew: CrewId, order: Order) -> list[Action]:
    """The actions that can follow the drop, grab and move of `order`."""
    rulebook = rulebook_of(plan.view.level)
    actions, restrictions = rulebook.actions, rulebook.restrictions
    return [
        action
        for rule in actions.values()
        for action in rule.candidates(plan, crew, order)
        if not orders.refusal(actions, restrictions, plan, crew, Order(order.grab, order.drop, order.move, action))
    ]


def without_faults(view: View, draft: Orders) -> Orders:
    """`draft` less its illegal orders, and less those that relied on them, such as the grab of a drop."""
    while found := faults(view, draft):
        illegal = [fault.piece for fault in found if isinstance(fault.piece, str)]
        if not illegal:
            return Orders()
        draft = draft.without(*illegal)
    return draft
