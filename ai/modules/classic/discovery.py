"""Who walks in on the monsters: those with most to kill and least to fear."""

from collections.abc import Iterator, Sequence

from ai.tactics import Assessment
from game import drafts
from game.decisions import STAND_STILL, Order, Orders, Punch
from game.modules.classic.discovery import discoverers, finds
from game.pieces import CrewId
from game.rules.orders import Plan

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
