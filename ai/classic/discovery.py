"""Who walks in on the monsters: those with most to kill and least to fear."""

from collections.abc import Iterator, Sequence

from ai.classic.weights import Weights
from ai.crew.briefing import Briefing
from ai.crew.danger import Danger
from game import drafts
from game.decisions import STAND_STILL, Order, Orders, Punch
from game.modules.classic.discovery import discoverers, finds
from game.pieces import CrewId


def discover(briefing: Briefing, draft: Orders, crew: Sequence[CrewId], weights: Weights) -> Orders:
    """Somebody must go. More follow only if that pays, and the rest stand still."""
    view, danger = briefing.view, Danger(briefing)
    while True:
        needed = not discoverers(view, draft.orders)
        sorties = [
            (score, who, order)
            for who in crew
            if who not in draft.orders
            for score, order in _sorties(briefing, danger, draft, who, weights)
            if needed or score > 0
        ]
        sorties.sort(key=lambda sortie: -sortie[0])
        legal = ((who, order) for _, who, order in sorties if not drafts.order_refusal(view, draft, who, order))
        if (chosen := next(legal, None)) is None:
            return Orders(dict.fromkeys(crew, STAND_STILL) | draft.orders)
        draft = draft.with_order(*chosen)


def _sorties(
    briefing: Briefing, danger: Danger, draft: Orders, crew: CrewId, weights: Weights
) -> Iterator[tuple[float, Order]]:
    view, roster = briefing.view, briefing.level.crew
    dice, eaten = roster[crew].dice, briefing.odds.to_fell(view, crew)
    lying = briefing.stock.get(view.crew[crew].area, ()) if roster[crew].has_hands else ()
    missed = weights.discovery_weapon * max((arm.worth for arm in lying), default=0.0)
    for area in finds(briefing.plan, crew):
        cost = missed + weights.discovery_caution * eaten[danger[area]]
        if not dice:
            yield -cost, Order(move=area)
            continue
        for monster in view.monsters_in([area]):
            punch, kills = Punch(monster.number), briefing.odds.to_kill[monster.stage]
            aimed = sum(roster[mate].dice for mate, order in draft.orders.items() if order.action == punch)
            gain = (kills[aimed + dice] - kills[aimed]) * briefing.appraiser.worth[monster.stage]
            yield gain - cost, Order(move=area, action=punch)
