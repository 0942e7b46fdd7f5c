"""Actions that take a whole turn: activating a fence, and the self-destruct (rule 5.5)."""

from game.decisions import Activate, Order, SelfDestruct
from game.engine import events
from game.engine.working_state import WorkingState
from game.model import endings
from game.model.level import Trait
from game.pieces import CrewId, Fence
from game.rules.objectives import unless_ward_died
from game.rules.orders import ActionRule, ActionRules, Plan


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


RULES: ActionRules = {
    Activate: ActionRule(lambda *_: [Activate()], _activate_refusal),
    SelfDestruct: ActionRule(lambda *_: [SelfDestruct()], _destruct_refusal),
}


def living_with_order(game: WorkingState, kind: type) -> list[CrewId]:
    return [crew for crew, order in game.orders.items() if isinstance(order.action, kind) and crew in game.crew]


def activate_fences(game: WorkingState) -> None:
    for crew in living_with_order(game, Activate):
        member = game.crew[crew]
        to_hand = (member.weapon, *game.floor.get(member.area, ()))
        piece = next((piece for piece in to_hand if piece and game.level.weapons[piece.kind].is_fence), None)
        if piece is None:
            game.tell(events.Lapsed(crew))
            continue
        if piece == member.weapon:
            game.hand(crew, None)
        else:
            game.pick_up(piece, member.area)
        game.fences += (Fence(piece, member.area, crew),)
        game.tell(events.Activated(crew, piece.kind, member.area))


def self_destruct(game: WorkingState) -> None:
    if volunteers := living_with_order(game, SelfDestruct):
        game.tell(events.SelfDestructed(volunteers[0]))
        kill_all_crew(game)
        game.end(unless_ward_died(game, endings.SELF_DESTRUCT))


def kill_all_crew(game: WorkingState) -> None:
    for member in game.crew.values():
        if member.weapon:
            game.lay_down(member.weapon, member.area)
    game.crew.clear()
