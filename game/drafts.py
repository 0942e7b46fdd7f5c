"""Who must decide what, and whether a draft is legal. It needs only a View, and rolls nothing."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from game.decisions import (
    Action,
    Answer,
    Attacks,
    Concede,
    Decision,
    Deployment,
    Fault,
    Growth,
    HandOver,
    Moves,
    Order,
    Orders,
    Outbreak,
    Stand,
)
from game.engine.phases import Choice
from game.model.level import Placement
from game.pieces import CrewId, Number, Side
from game.rules import orders, outbreak
from game.rules.growth import growth_options
from game.rules.monster_attacks import attack_options
from game.rules.monster_moves import MonsterRoutes
from game.rules.rulebook import NO_OR_YES, rulebook_of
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


def choices(view: View, draft: Decision, piece: CrewId | Number | None = None) -> list[Decision]:
    """Each legal draft that is `draft` with one choice made or changed for `piece`, a crew id or a monster's number.

    Growth, an answer and the next placement of the outbreak concern no one piece, and need none.
    """
    found: Iterable[Decision] = ()
    match draft, piece:
        case Orders(), str() if piece in view.crew:
            found = (draft.with_order(piece, order) for order in _orders(orders.Plan(view, draft), piece))
        case Deployment(), str() if piece in view.crew:
            found = (Deployment(draft.areas | {piece: area}) for area in view.level.crew[piece].start)
        case Moves(), int() if piece in view.monsters:
            found = (Moves(draft.areas | {piece: area}) for area in MonsterRoutes(view).options(view.monsters[piece]))
        case Attacks(), int():
            victims = attack_options(view).get(piece, ())
            found = (Attacks(draft.victims | {piece: crew}, draft.eaters) for crew in victims)
        case Growth(), _:
            found = map(Growth, growth_options(view))
        case Answer(), _ if view.question:
            found = map(Answer, view.question.choices)
        case Outbreak(), _:
            places = product(
                dict.fromkeys(outbreak.left_to_place(view, draft)), outbreak.placement_options(view, draft)
            )
            found = (Outbreak((*draft.placements, Placement(*place))) for place in places)
    return [choice for choice in found if not faults(view, choice)]


def _orders(plan: orders.Plan, crew: CrewId) -> Iterator[Order]:
    start = plan.view.crew[crew].area
    hands = [Order(), Order(drop=True), *(Order(grab=kind) for kind in dict.fromkeys(plan.within_grasp(crew)))]
    for first, area in product(hands, plan.walks(crew)):
        order = replace(first, move=None if area == start else area)
        yield order
        yield from (replace(order, action=action) for action in action_options(plan, crew, order))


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
