"""The crew choose where to start (rule 2.4), and then drop, grab and move (rules 5.1 and 5.2)."""

from collections.abc import Mapping
from itertools import groupby

from msgspec.structs import replace

from game.decisions import Deployment, Fault, Order, Orders, Punch, Use
from game.engine import events
from game.engine.working_state import WorkingState
from game.pieces import AreaId, CrewId, CrewMember, Weapon, WeaponId
from game.rules.orders import Plan, stands_in
from game.view import View


def deployment_faults(view: View, deployment: Deployment) -> list[Fault]:
    found = []
    for crew, area in deployment.areas.items():
        if crew not in view.crew:
            found.append(Fault(f"{crew!r} is not aboard", crew))
        elif area not in view.level.crew[crew].start:
            starts = " or ".join(map(view.level.ship.name, view.level.crew[crew].start))
            found.append(Fault(f"{view.name(crew)} must start in {starts}", crew))
    return found


def deploy(game: WorkingState, deployment: Deployment) -> None:
    for crew, member in game.crew.items():
        area = deployment.areas.get(crew, game.level.crew[crew].start[0])
        game.crew[crew] = CrewMember(area, member.weapon, member.stun, member.slowed)
        game.tell(events.Deployed(crew, area))


def drop_grab_and_move(game: WorkingState, draft: Orders) -> None:
    # The level's order, so that the order in which players wrote their lines cannot change the dice.
    game.orders = {crew: draft.orders[crew] for crew in game.crew if crew in draft.orders}
    at_start = Plan(game, draft)
    for crew, order in game.orders.items():
        if order.drop:
            game.drop(crew)
    _grab(game)
    for crew, order in game.orders.items():
        member = game.crew[crew]
        if order.move and order.move != member.area:
            path = at_start.path(crew, order.move)
            assert path
            game.crew[crew] = CrewMember(order.move, member.weapon, member.stun, member.slowed)
            game.tell(events.CrewMoved(crew, path))


def claims_in(view: View, orders: Mapping[CrewId, Order]) -> dict[tuple[AreaId, WeaponId], list[CrewId]]:
    """Who reaches for each kind of weapon in each area."""
    claims: dict[tuple[AreaId, WeaponId], list[CrewId]] = {}
    for crew, order in orders.items():
        if order.grab:
            claims.setdefault((view.crew[crew].area, order.grab), []).append(crew)
    return claims


def by_speed(view: View, rivals: list[CrewId]) -> list[list[CrewId]]:
    """The rivals in groups of equal move allowance, fastest first."""
    if len(rivals) == 1:
        return [rivals]

    def slowness(crew: CrewId) -> int:
        return -view.allowance(crew)

    return [list(tied) for _, tied in groupby(sorted(rivals, key=slowness), key=slowness)]


def _grab(game: WorkingState) -> None:
    claims = claims_in(game, game.orders)
    # Listed before anyone grabs, since a weapon that is swapped away cannot be taken this turn.
    stock = {claim: _pieces(game, *claim) for claim in claims}
    for (area, kind), rivals in claims.items():
        pieces = stock[area, kind]
        queue: list[CrewId] = []
        for tied in by_speed(game, rivals):
            queue += _roll_off(game, kind, tied, len(pieces) - len(queue))
        for crew, piece in zip(queue, pieces, strict=False):
            _take(game, crew, piece, area)
        for crew in queue[len(pieces) :]:
            _miss(game, crew, kind)


def _pieces(game: WorkingState, area: AreaId, kind: WeaponId) -> list[Weapon]:
    live = sorted([fence.weapon for fence in game.fences if fence.area == area], key=lambda piece: piece.number)
    return [piece for piece in (*game.floor.get(area, ()), *live) if piece.kind == kind]


def _roll_off(game: WorkingState, kind: WeaponId, tied: list[CrewId], pieces: int) -> list[CrewId]:
    """Highest die first. Nobody rolls unless it decides who goes without."""
    if not 0 < pieces < len(tied):
        return tied
    faces = {crew: game.dice.die() for crew in tied}
    game.tell(events.GrabTied(kind, faces))
    queue: list[CrewId] = []
    for face in sorted(set(faces.values()), reverse=True):
        queue += _roll_off(game, kind, [crew for crew in tied if faces[crew] == face], pieces - len(queue))
    return queue


def _take(game: WorkingState, crew: CrewId, piece: Weapon, area: AreaId) -> None:
    was_live = piece not in game.floor.get(area, ())
    if was_live:
        game.fences = tuple(fence for fence in game.fences if fence.weapon != piece)
    else:
        game.pick_up(piece, area)
    game.drop(crew)
    game.hand(crew, piece)
    game.tell(events.Grabbed(crew, piece.kind, area, was_live))


def _miss(game: WorkingState, crew: CrewId, kind: WeaponId) -> None:
    game.tell(events.GrabMissed(crew, kind))
    order = game.orders[crew]
    action, held = order.action, game.crew[crew].weapon
    if isinstance(action, Use) and not (held and held.kind == kind):
        target = None if action.monster is None else game.monsters[action.monster]
        action = Punch(target.number) if target and target.area == stands_in(game, crew, order) else None
        if action is None:
            game.tell(events.Lapsed(crew))
    game.orders[crew] = replace(order, grab=None, action=action)


def after_grabs(view: View, orders: Mapping[CrewId, Order]) -> View:
    """The position once weapons have changed hands, for showing a plan. A contested one goes to its first claimant."""
    game = WorkingState.without_secrets(view)
    for crew, order in orders.items():
        if order.drop:
            game.drop(crew)
    for crew, order in orders.items():
        area = view.crew[crew].area
        if weapon := next((it for it in game.floor.get(area, ()) if it.kind == order.grab), None):
            game.pick_up(weapon, area)
            game.drop(crew)
            game.hand(crew, weapon)
    return game
