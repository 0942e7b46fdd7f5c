"""Where a crew member goes when he does not attack: to a better weapon, or towards the monsters."""

from typing import NamedTuple

from ai.crew.arsenal import Arm
from ai.crew.briefing import Briefing, Hand
from ai.crew.danger import Danger
from game.pieces import AreaId


class Errand(NamedTuple):
    score: float
    area: AreaId
    arm: Arm


class Errands:
    """The weapons that nobody has set out for yet."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._promised: dict[AreaId, list[Arm]] = {}
        self._piles = sorted(
            ((max([arm.worth for arm in arms]), area) for area, arms in briefing.stock.items() if arms),
            key=lambda pile: -pile[0],
        )

    def best(self, hand: Hand, held: Arm | None) -> Errand | None:
        """The weapon within two moves that would improve most on `held`."""
        briefing, weights = self._briefing, self._briefing.weights
        if not hand.stats.has_hands:
            return None
        present = max(weights.die * hand.stats.dice, held.worth if held else 0.0)
        distance, two_moves = briefing.level.ship.distance[hand.area], 2 * hand.stats.move
        best, most = None, 0.0
        for finest, area in self._piles:
            if finest - present <= most:
                break
            if distance.get(area, two_moves + 1) > two_moves:
                continue
            share = 1.0 if area in hand.reach else weights.far_fetching
            promised = self._promised.get(area)
            for arm in briefing.stock[area]:
                gain = (arm.worth - present) * share
                if gain > most and (not promised or promised.count(arm) < briefing.stock[area].count(arm)):
                    most, best = gain, (area, arm)
        return Errand(most * weights.fetching * briefing.foresight, *best) if best else None

    def promise(self, errand: Errand) -> None:
        self._promised.setdefault(errand.area, []).append(errand.arm)


class March:
    """Made once the attacks are settled, so that it fears only the monsters that are likely to live."""

    def __init__(self, briefing: Briefing, errands: Errands) -> None:
        self._briefing, self._errands = briefing, errands
        self._danger = Danger(briefing)
        likely_alive = [
            area
            for area, groups in briefing.targets.items()
            if any(outlook.worth > briefing.appraiser.worth[outlook.tally.stage] / 4 for outlook in groups)
        ]
        self._to_monsters = briefing.level.ship.distance_to_nearest(likely_alive or briefing.targets)

    def destination(self, hand: Hand, held: Arm | None) -> AreaId:
        briefing, weights, danger = self._briefing, self._briefing.weights, self._danger
        caution, posted = weights.caution_on_the_march * briefing.foresight, briefing.posted
        safe = briefing.clear_of_blasts(hand) or hand.reach
        advance, to_monsters, eaten = weights.advance, self._to_monsters, hand.eaten
        goal, most = hand.area, float("-inf")
        for area in safe:
            score = -advance * to_monsters.get(area, 0)
            if area in posted:
                score += weights.rally * briefing.foresight
            if score > most:
                score -= caution * eaten[danger[area]]
                if score > most:
                    goal, most = area, score
        if errand := self._errands.best(hand, held):
            to_weapon = briefing.level.ship.distance[errand.area]
            stop = errand.area if errand.area in safe else min(safe, key=to_weapon.__getitem__)
            closer = stop == errand.area or to_weapon[stop] < to_weapon[hand.area]
            if closer and errand.score - advance * to_monsters.get(stop, 0) - caution * eaten[danger[stop]] > most:
                self._errands.promise(errand)
                goal = stop
        danger.joined(goal)
        return goal
