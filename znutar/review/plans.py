"""A better plan, in words and as marks for the board."""

from collections.abc import Iterator, Mapping, Sequence

from game.decisions import (
    STAND_STILL,
    Answer,
    Attacks,
    Decision,
    Deployment,
    Growth,
    Moves,
    Order,
    Orders,
    Outbreak,
    Use,
)
from game.pieces import AreaId, CrewId, Monster, Number
from game.rules import monster_moves
from game.rules.crew_moves import after_grabs
from game.rules.orders import Plan, stands_in
from game.rules.strikes import strikes
from game.view import View
from znutar.planning import previews
from znutar.planning.marks import Marks, PlannedAttack
from znutar.planning.tokens import crew_key, monster_key, tokens_of
from znutar.review.halves import Half
from znutar.review.trials import Step
from znutar.text import wording
from znutar.text.presenter import Presenter


def changes(presenter: Presenter, half: Half, played: Sequence[Decision]) -> list[str]:
    """Where the best plan differs from the one `played`, attacks first. It is empty if none was better."""
    if not half.better:
        return ["Play on"] if half.missed else []
    found: list[str] = []
    for position, decision in half.better:
        own = next((it for it in played if type(it) is type(decision)), type(decision)())
        if decision != own:
            found += _changes(presenter, View.of(position, presenter.level), decision, own)
    return found or ["Leave out some of the orders"]


def in_short(lines: Sequence[str], most: int) -> str:
    more = [f"And {wording.counted(len(lines) - most, 'more change')}"] * (len(lines) > most)
    return " ".join(f"{line}." for line in (*lines[:most], *more))


def _changes(presenter: Presenter, view: View, better: Decision, own: Decision) -> Iterator[str]:
    name = view.level.ship.name
    match better, own:
        case Orders(orders), Orders(given):
            yield from _other_orders(presenter, view, orders, given)
        case Deployment(areas), Deployment(posts):
            for crew, area in areas.items():
                if area != posts.get(crew, view.level.crew[crew].start[0]):
                    yield f"{view.name(crew)}: start in {name(area)}"
        case Outbreak(placements), Outbreak(placed):
            for it in placements:
                if it not in placed:
                    yield f"Place {wording.a_stage(it.stage)} in {name(it.area)}"
        case Growth(stage), _ if stage:
            yield f"Grow the {stage.plural.title()}"
        case Moves(areas), Moves(went):
            yield from _other_moves(view, areas, went)
        case Attacks(victims), Attacks(bitten):
            for crew in dict.fromkeys(crew for number, crew in victims.items() if bitten.get(number) != crew):
                pack = [view.monsters[number] for number, victim in victims.items() if victim == crew]
                yield f"{wording.pack(pack)}: attack {view.name(crew)}"
        case Answer(choice), _ if choice:
            yield f"Choose {choice}"


def _other_orders(
    presenter: Presenter, view: View, orders: Mapping[CrewId, Order], given: Mapping[CrewId, Order]
) -> Iterator[str]:
    new = {crew: orders.get(crew, STAND_STILL) for crew in view.crew}
    for crew in sorted(new, key=lambda it: (not isinstance(new[it].action, Use), not new[it].action)):
        if new[crew] != given.get(crew, STAND_STILL):
            yield f"{view.name(crew)}: {presenter.order_clauses(view, crew, new[crew])}"


def _other_moves(view: View, areas: Mapping[Number, AreaId], went: Mapping[Number, AreaId]) -> Iterator[str]:
    packs: dict[AreaId, list[Monster]] = {}
    for number, monster in view.monsters.items():
        if (area := areas.get(number, monster.area)) != went.get(number, monster.area):
            packs.setdefault(area, []).append(monster)
    for area, pack in sorted(packs.items(), key=lambda item: -len(item[1])):
        verb = "stay in" if all(monster.area == area for monster in pack) else "move to"
        yield f"{wording.pack(pack)}: {verb} {view.level.ship.name(area)}"


def marks(presenter: Presenter, steps: Sequence[Step]) -> Marks:
    """The pieces where the plan takes them, with their walks and attacks."""
    found = Marks(tokens_of(presenter, View.of(steps[0].position, presenter.level)))
    for position, decision in steps:
        view = View.of(position, presenter.level)
        match decision:
            case Orders():
                found = _orders(presenter, view, decision)
            case Deployment(areas):
                found = Marks(tokens_of(presenter, view, areas=areas))
            case Outbreak(placements):
                view.monsters = {n: Monster(n, it.stage, it.area) for n, it in enumerate(placements, start=1)}
                found = Marks(tokens_of(presenter, view))
            case Moves(areas):
                routes = monster_moves.MonsterRoutes(view)
                found = Marks(tokens_of(presenter, monster_moves.after_moves(view, decision)))
                found.walks = {monster_key(n): routes.options(view.monsters[n])[area] for n, area in areas.items()}
            case Attacks(victims):
                found.attacks = [
                    PlannedAttack(monster_key(n), crew_key(crew), view.crew[crew].area) for n, crew in victims.items()
                ]
    return found


def _orders(presenter: Presenter, view: View, draft: Orders) -> Marks:
    orders, plan = draft.orders, Plan(view, draft)
    areas = {crew: stands_in(view, crew, order) for crew, order in orders.items()}
    return Marks(
        tokens_of(presenter, after_grabs(view, orders), areas=areas),
        walks={crew_key(crew): plan.path(crew, area) or () for crew, area in areas.items()},
        attacks=[
            PlannedAttack(crew_key(it.crew), None if it.monster is None else monster_key(it.monster), it.target)
            for it in strikes(view, orders)
        ],
        blasts=previews.blasts(view, draft, list(orders)),
    )
