"""Passing a weapon to a mate who gains more from it: a drop and a grab in one turn."""

from ai.crew.planner import PendingCrew, Planner
from game.pieces import AreaId


def arrange_hand_overs(planner: Planner) -> None:
    """Strong crew keep their fists, and arm the weak."""
    givers = [pending for pending in planner.waiting.values() if pending.held and pending.stats.dice > 1]
    if not givers:
        return
    unarmed: dict[AreaId, list[PendingCrew]] = {}
    for pending in planner.waiting.values():
        if pending.held is None and pending.stats.has_hands:
            unarmed.setdefault(pending.area, []).append(pending)
    for giver in givers:
        rated = giver.held
        if mates := unarmed.get(giver.area):
            taker = max(mates, key=lambda mate: (-mate.stats.dice, mate.stats.move))
            if planner.edge(taker, rated) - planner.edge(giver, rated) > planner.weights.hand_over:
                mates.remove(taker)
                giver.gives, giver.held, taker.gift = True, None, rated
