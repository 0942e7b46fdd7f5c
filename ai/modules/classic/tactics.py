"""The bots' tactics for the boxed game."""

from collections.abc import Iterator, Mapping, Sequence
from math import inf

from ai.modules.classic.escape import abandon_ship, chance_on_points
from ai.modules.classic.voyage import best_course
from ai.tactics import Assessment, Tactics
from game import drafts
from game.decisions import STAND_STILL, Action, Order, Orders, Punch
from game.modules.classic import discovery, robot
from game.modules.classic.boats import Board, Launch
from game.modules.classic.discovery import discoverers, finds
from game.modules.classic.settings import settings_of
from game.modules.classic.state import is_person, state_of
from game.modules.classic.voyage import COURSE
from game.pieces import AreaId, CrewId
from game.rules.orders import Plan
from game.view import Question, View

_CAUTION = 1.2
"""The cost of being eaten, where a Baby is worth 1."""
_WEAPON_MISSED = 0.5
"""How much he misses the weapon that he walks away from."""


def discover(position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
    """Somebody must go. More follow only if that pays, and the rest stand still."""
    view, plan = position.view, Plan(position.view, draft)
    while True:
        needed = not discoverers(view, draft.orders)
        ways_in = [
            (score, who, order)
            for who in crew
            if who not in draft.orders
            for score, order in _ways_in(position, plan, draft, who)
            if needed or score > 0
        ]
        ways_in.sort(key=lambda way_in: -way_in[0])
        legal = ((who, order) for _, who, order in ways_in if not drafts.order_refusal(view, draft, who, order))
        if (chosen := next(legal, None)) is None:
            return Orders(dict.fromkeys(crew, STAND_STILL) | draft.orders)
        draft = draft.with_order(*chosen)


def _ways_in(position: Assessment, plan: Plan, draft: Orders, crew: CrewId) -> Iterator[tuple[float, Order]]:
    view, roster = position.view, position.view.level.crew
    dice, lying = roster[crew].dice, view.floor.get(view.crew[crew].area, ()) if roster[crew].has_hands else ()
    missed = _WEAPON_MISSED * max((position.weapon_worth(piece.kind) for piece in lying), default=0.0)
    for area in finds(plan, crew):
        cost = missed + _CAUTION * position.chance_eaten(crew, area)[0]
        if not dice:
            yield -cost, Order(move=area)
            continue
        for monster in view.monsters_in([area]):
            punch, kills = Punch(monster.number), position.odds.to_kill[monster.stage]
            aimed = sum(roster[mate].dice for mate, order in draft.orders.items() if order.action == punch)
            gain = (kills[aimed + dice] - kills[aimed]) * position.monster_worth(monster.stage)
            yield gain - cost, Order(move=area, action=punch)


class ClassicTactics(Tactics):
    def answer(self, view: View, question: Question) -> str | None:
        return best_course(view) if question.topic == COURSE else None

    def urgent_orders(self, position: Assessment, draft: Orders, crew: Sequence[CrewId]) -> Orders:
        view = position.view
        if view.phase == discovery.PHASE:
            return discover(position, draft, crew)
        if crew and self.has_last_resort(view):
            return abandon_ship(position, draft, crew)
        return draft

    def features(self, view: View) -> Mapping[str, float]:
        points, countdown = settings_of(view.level).points, state_of(view).countdown
        need = (points.wreck if countdown else points.ship) if points else inf
        people = [crew for crew in view.crew if is_person(view.level, crew)]
        to_boat = view.level.ship.distance_to_nearest(self.exits(view))
        return {
            "ship_doomed": bool(countdown),
            "countdown": countdown or 0,
            "chance_on_points": chance_on_points(view, {}, need),
            "points_away": sum([view.level.crew[crew].con for crew in view.departed()]) / need,
            "points_aboard": sum([view.level.crew[crew].con for crew in people]) / need,
            "points_near_boats": sum(
                [view.level.crew[it].con for it in people if to_boat.get(view.crew[it].area, inf) <= view.allowance(it)]
            )
            / need,
        }

    def has_last_resort(self, view: View) -> bool:
        settings = settings_of(view.level)
        return bool(settings.boats or settings.countdown or settings.points)

    def leaves_the_fight(self, action: Action) -> bool:
        return isinstance(action, Board | Launch)

    def exits(self, view: View) -> Sequence[AreaId]:
        return [boat.bay for key, boat in settings_of(view.level).boats.items() if key not in state_of(view).flights]

    def decoys(self, view: View) -> Sequence[CrewId]:
        return robot.among(view.level, list(view.crew)) if settings_of(view.level).robot else ()
