"""Activating a fence, and the self-destruct (rule 5.5)."""

from game import events
from game.decisions import Activate, Order, SelfDestruct
from game.level import Trait
from game.pieces import CrewId, Fence
from game.rules.orders import ActionRule, Plan
from game.turn import Turn
from game.view import Ending


def _activate_refusal(plan: Plan, crew: CrewId, order: Order, action: Activate) -> str | None:
    view = plan.view
    member = view.crew[crew]
    to_hand = plan.lying_by(crew) + ([member.weapon.kind] if member.weapon else [])
    if any(view.level.weapons[kind].is_fence for kind in to_hand):
        return None
    return f"{view.name(crew)} holds no fence, and none lies idle in {view.level.ship.name(member.area)}"


def _destruct_refusal(plan: Plan, crew: CrewId, order: Order, action: SelfDestruct) -> str | None:
    view, ship = plan.view, plan.view.level.ship
    if Trait.DESTRUCT not in view.level.crew[crew].traits:
        return f"{view.name(crew)} does not know the self-destruct code"
    if view.crew[crew].area not in ship.bridges:
        bridges = " or ".join(map(ship.name, ship.bridges)) or "a bridge"
        return f"{view.name(crew)} must start the turn in {bridges} to set off the self-destruct"
    return None


ACTIVATE = ActionRule(lambda *_: [Activate()], _activate_refusal)
SELF_DESTRUCT = ActionRule(lambda *_: [SelfDestruct()], _destruct_refusal)


def living_with_order(turn: Turn, kind: type) -> list[CrewId]:
    return [crew for crew, order in turn.orders.items() if isinstance(order.action, kind) and crew in turn.crew]


def activate_fences(turn: Turn) -> None:
    for crew in living_with_order(turn, Activate):
        member = turn.crew[crew]
        to_hand = (member.weapon, *turn.floor.get(member.area, ()))
        piece = next((piece for piece in to_hand if piece and turn.level.weapons[piece.kind].is_fence), None)
        if piece is None:
            turn.tell(events.Lapsed(crew))
            continue
        if piece == member.weapon:
            turn.hand(crew, None)
        else:
            turn.pick_up(piece, member.area)
        turn.fences += (Fence(piece, member.area, crew),)
        turn.tell(events.Activated(crew, piece.kind, member.area))


def self_destruct(turn: Turn) -> None:
    if volunteers := living_with_order(turn, SelfDestruct):
        turn.tell(events.SelfDestructed(volunteers[0]))
        lose_all_hands(turn)
        turn.end(Ending.SELF_DESTRUCT)


def lose_all_hands(turn: Turn) -> None:
    for member in turn.crew.values():
        if member.weapon:
            turn.lay_down(member.weapon, member.area)
    turn.crew.clear()
