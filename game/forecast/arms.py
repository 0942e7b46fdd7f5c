"""What can be told beforehand of the weapon that an order uses."""

from game.decisions import Order, Use
from game.model.effects import Effect
from game.pieces import CrewId, Weapon, WeaponId
from game.rules.crew_moves import after_grabs
from game.rules.orders import Plan, wields
from game.rules.rulebook import rulebook_of
from game.view import View


def piece_wielded(plan: Plan, crew: CrewId, order: Order) -> Weapon | None:
    """The very piece that he holds when he acts, if it is sure to be his."""
    view = after_grabs(plan.view, {**plan.orders, crew: order}) if order.grab or order.drop else plan.view
    piece = view.crew[crew].weapon
    return piece if piece and piece.kind == wields(plan.view, crew, order) else None


def fires_empty(plan: Plan, crew: CrewId, order: Order) -> bool:
    is_empty = rulebook_of(plan.view.level).is_empty
    return bool(is_empty and isinstance(order.action, Use) and is_empty(plan.view, piece_wielded(plan, crew, order)))


def sensed_chits(view: View, kind: WeaponId) -> list[Effect]:
    """The chits that an untried weapon may hold, if a module's hint has narrowed them down."""
    unseen, may_hold = view.unseen_chits(), rulebook_of(view.level).may_hold
    fitting = [chit for chit in unseen if may_hold(view, kind, chit)]
    return fitting if kind not in view.known and fitting != unseen else []


def may_help(view: View, kind: WeaponId) -> bool:
    """False once it is known, or sensed, to be useless or worse."""
    chits = [view.known[kind]] if kind in view.known else sensed_chits(view, kind)
    return not chits or any(chit.helpful for chit in chits)
