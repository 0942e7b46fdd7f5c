"""Passing a weapon to a mate who gains more from it: a drop and a grab in one turn."""

from ai.crew.briefing import Briefing, Hand
from game.pieces import AreaId


def arrange_hand_overs(briefing: Briefing) -> None:
    """Strong crew keep their fists, and arm the weak."""
    givers = [hand for hand in briefing.waiting.values() if hand.held and hand.stats.dice > 1]
    if not givers:
        return
    unarmed: dict[AreaId, list[Hand]] = {}
    for hand in briefing.waiting.values():
        if hand.held is None and hand.stats.has_hands:
            unarmed.setdefault(hand.area, []).append(hand)
    for giver in givers:
        arm = giver.held
        if mates := unarmed.get(giver.area):
            taker = max(mates, key=lambda mate: (-mate.stats.dice, mate.stats.move))
            if briefing.edge(taker, arm) - briefing.edge(giver, arm) > briefing.weights.hand_over:
                mates.remove(taker)
                giver.gives, giver.held, taker.gift = True, None, arm
