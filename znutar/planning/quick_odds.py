"""Chances by the bots' formulas, so that a click does the same whether or not the true odds have come."""

from collections.abc import Iterable, Mapping
from math import fsum

from ai.effects import Remains, Target, possible_chits
from ai.modules import odds_of
from game.decisions import Order, Orders
from game.forecast.arms import fires_empty
from game.model.effects import KILL, Effect
from game.pieces import CrewId, Number
from game.rules.orders import Plan
from game.rules.strikes import monster_hits, strikes
from game.view import View

AS_GOOD_AS_DEAD = 0.9


def kill_chances(view: View, orders: Mapping[CrewId, Order], monsters: Iterable[Number]) -> dict[Number, float]:
    """An untried weapon counts as one die."""
    return {number: _dies(view, target) for number, target in _targets(view, orders, monsters).items()}


def kills_added(view: View, orders: Mapping[CrewId, Order], crew: CrewId, order: Order) -> float:
    """How many more monsters die if `order` joins the others' `orders`. An untried weapon is the mean of its chits."""
    hits = monster_hits(view, strikes(view, {crew: order}))
    others = {who: its for who, its in orders.items() if who != crew}
    targets, gains = _targets(view, others, (hit.monster for hit in hits)), []
    for hit in hits:
        chits = possible_chits(view, hit.weapon) if hit.weapon else [Effect(KILL, hit.dice)]
        after = fsum(_dies(view, targets[hit.monster].plus(chit)) for chit in chits) / max(1, len(chits))
        gains.append(after - _dies(view, targets[hit.monster]))
    return fsum(gains)


def _targets(view: View, orders: Mapping[CrewId, Order], monsters: Iterable[Number]) -> dict[Number, Target]:
    odds = odds_of(view.level)
    targets = {number: Target(view.monsters[number].stage, odds.wounds(view, number)) for number in monsters}
    plan = Plan(view, Orders(dict(orders)))
    loaded = {crew: order for crew, order in orders.items() if not fires_empty(plan, crew, order)}
    for hit in monster_hits(view, strikes(view, loaded)):
        if hit.monster in targets:
            effect = view.known.get(hit.weapon or "") or Effect(KILL, hit.dice or 1)
            targets[hit.monster] = targets[hit.monster].plus(effect)
    return targets


def _dies(view: View, target: Target) -> float:
    return max(0.0, 1 - Remains(odds_of(view.level), target).count)
