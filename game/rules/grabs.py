"""The crew drop, grab and move (rules 5.1 and 5.2)."""

from collections.abc import Mapping
from itertools import groupby

from msgspec.structs import replace

from game import events
from game.decisions import Order, Orders, Punch, Use
from game.pieces import CrewId, CrewMember, Weapon, WeaponId
from game.rules.orders import Plan, stands_in
from game.ship import AreaId
from game.turn import Turn
from game.view import View


def drop_grab_and_move(turn: Turn, draft: Orders) -> None:
    # The level's order, so that the order in which players wrote their lines cannot change the dice.
    turn.orders = {crew: draft.orders[crew] for crew in turn.crew if crew in draft.orders}
    at_start = Plan(turn, draft)
    for crew, order in turn.orders.items():
        if order.drop:
            turn.drop(crew)
    _grab(turn)
    for crew, order in turn.orders.items():
        member = turn.crew[crew]
        if order.move and order.move != member.area:
            path = at_start.path(crew, order.move)
            assert path
            turn.crew[crew] = CrewMember(order.move, member.weapon, member.stun, member.slowed)
            turn.tell(events.CrewMoved(crew, path))


def claims_in(view: View, orders: Mapping[CrewId, Order]) -> dict[tuple[AreaId, WeaponId], list[CrewId]]:
    """Who reaches for each kind of weapon in each area."""
    claims: dict[tuple[AreaId, WeaponId], list[CrewId]] = {}
    for crew, order in orders.items():
        if order.grab:
            claims.setdefault((view.crew[crew].area, order.grab), []).append(crew)
    return claims


def by_speed(view: View, rivals: list[CrewId]) -> list[list[CrewId]]:
    """The rivals in groups of equal move allowance, fastest first."""

    def slowness(crew: CrewId) -> int:
        return -view.allowance(crew)

    return [list(tied) for _, tied in groupby(sorted(rivals, key=slowness), key=slowness)]


def _grab(turn: Turn) -> None:
    claims = claims_in(turn, turn.orders)
    # Listed before anyone grabs, since a weapon that is swapped away cannot be taken this turn.
    stock = {claim: _pieces(turn, *claim) for claim in claims}
    for (area, kind), rivals in claims.items():
        pieces = stock[area, kind]
        queue: list[CrewId] = []
        for tied in by_speed(turn, rivals):
            queue += _roll_off(turn, kind, tied, len(pieces) - len(queue))
        for crew, piece in zip(queue, pieces, strict=False):
            _take(turn, crew, piece, area)
        for crew in queue[len(pieces) :]:
            _miss(turn, crew, kind)


def _pieces(turn: Turn, area: AreaId, kind: WeaponId) -> list[Weapon]:
    live = sorted((fence.weapon for fence in turn.fences if fence.area == area), key=lambda piece: piece.number)
    return [piece for piece in (*turn.floor.get(area, ()), *live) if piece.kind == kind]


def _roll_off(turn: Turn, kind: WeaponId, tied: list[CrewId], pieces: int) -> list[CrewId]:
    """Highest die first. Nobody rolls unless it decides who goes without."""
    if not 0 < pieces < len(tied):
        return tied
    faces = {crew: turn.dice.die() for crew in tied}
    turn.tell(events.GrabTied(kind, faces))
    queue: list[CrewId] = []
    for face in sorted(set(faces.values()), reverse=True):
        queue += _roll_off(turn, kind, [crew for crew in tied if faces[crew] == face], pieces - len(queue))
    return queue


def _take(turn: Turn, crew: CrewId, piece: Weapon, area: AreaId) -> None:
    was_live = piece not in turn.floor.get(area, ())
    if was_live:
        turn.fences = tuple(fence for fence in turn.fences if fence.weapon != piece)
    else:
        turn.pick_up(piece, area)
    turn.drop(crew)
    turn.hand(crew, piece)
    turn.tell(events.Grabbed(crew, piece.kind, area, was_live))


def _miss(turn: Turn, crew: CrewId, kind: WeaponId) -> None:
    turn.tell(events.GrabMissed(crew, kind))
    order = turn.orders[crew]
    turn.orders[crew] = after_missed_grab(turn, crew, order)
    if order.action and not turn.orders[crew].action:
        turn.tell(events.Lapsed(crew))


def after_missed_grab(view: View, crew: CrewId, order: Order) -> Order:
    action, held = order.action, view.crew[crew].weapon
    if isinstance(action, Use) and not (held and held.kind == order.grab):
        target = None if action.monster is None else view.monsters[action.monster]
        action = Punch(target.number) if target and target.area == stands_in(view, crew, order) else None
    return replace(order, grab=None, action=action)
