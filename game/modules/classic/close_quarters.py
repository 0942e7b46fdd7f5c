"""Who walks in on an awake Baby or Adult may attack only in that area."""

from game.decisions import Order, Use
from game.pieces import ADULT, BABY, CrewId
from game.rules.orders import Plan, stands_in
from game.rules.strikes import target_area


def refusal(plan: Plan, crew: CrewId, order: Order) -> str | None:
    view, use = plan.view, order.action
    area = stands_in(view, crew, order)
    if not isinstance(use, Use) or area == view.crew[crew].area or area not in plan.stops:
        return None
    if area == target_area(view, use):
        return None
    for monster in view.monsters_in([area]):
        if monster.stage in (BABY, ADULT) and not monster.stun:
            return (
                f"{view.name(crew)} walks in on {monster.name}, so he can attack only in {view.level.ship.name(area)}"
            )
    return None
