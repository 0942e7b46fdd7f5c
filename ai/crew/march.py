"""Where a crew member goes when he does not attack: to a better weapon, or towards the monsters."""

from operator import attrgetter, itemgetter

from msgspec import Struct

from ai.crew.danger import Danger
from ai.crew.planner import PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from game.pieces import AreaId

_WORTH = attrgetter("worth")


class WeaponTrip(Struct, frozen=True):
    score: float
    area: AreaId
    rated: RatedWeapon


class WeaponTrips:
    """The weapons that nobody has set out for yet."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._promised: dict[AreaId, list[RatedWeapon]] = {}
        finest = {area: max(map(_WORTH, ratings)) for area, ratings in planner.stock.items() if ratings}
        self._piles = dict(sorted(finest.items(), key=itemgetter(1), reverse=True))
        """The worth of the finest weapon in each area, highest first."""

    def best(self, pending: PendingCrew, held: RatedWeapon | None) -> WeaponTrip | None:
        """The weapon within two moves that would improve most on `held`."""
        planner, weights = self._planner, self._planner.weights
        if not pending.stats.has_hands:
            return None
        present = max(weights.die * pending.stats.dice, held.worth if held else 0.0)
        near = planner.level.ship.open_walks(pending.area, 2 * pending.stats.move)
        best, most, piles = None, 0.0, self._piles
        for area in filter(near.__contains__, piles):
            if piles[area] - present <= most:
                break
            share = 1.0 if area in pending.reach else weights.far_fetching
            promised = self._promised.get(area)
            for rated in planner.stock[area]:
                gain = (rated.worth - present) * share
                if gain > most and (not promised or promised.count(rated) < planner.stock[area].count(rated)):
                    most, best = gain, (area, rated)
        return WeaponTrip(most * weights.fetching * planner.foresight, *best) if best else None

    def promise(self, trip: WeaponTrip) -> None:
        self._promised.setdefault(trip.area, []).append(trip.rated)


class March:
    """Made once the attacks are settled, so that it fears only the monsters that are likely to live."""

    def __init__(self, planner: Planner, trips: WeaponTrips) -> None:
        self._planner, self._trips = planner, trips
        self._danger = Danger(planner)
        likely_alive = [
            area
            for area, groups in planner.targets.items()
            if any(survivor.worth > planner.attack_values.worth[survivor.target.stage] / 4 for survivor in groups)
        ]
        self._to_monsters = planner.level.ship.distance_to_nearest(likely_alive or planner.targets)

    def destination(self, pending: PendingCrew, held: RatedWeapon | None) -> AreaId:
        planner, weights, danger = self._planner, self._planner.weights, self._danger
        caution, posted = weights.caution_on_the_march * planner.foresight, planner.posted
        safe = planner.clear_of_blasts(pending) or pending.reach
        advance, to_monsters, eaten = weights.advance, self._to_monsters, pending.eaten
        goal, most = pending.area, float("-inf")
        for area in safe:
            score = -advance * to_monsters.get(area, 0)
            if area in posted:
                score += weights.rally * planner.foresight
            if score > most:
                score -= caution * eaten[danger[area]]
                if score > most:
                    goal, most = area, score
        if trip := self._trips.best(pending, held):
            to_weapon = planner.level.ship.distance[trip.area]
            stop = trip.area if trip.area in safe else min(safe, key=to_weapon.__getitem__)
            closer = stop == trip.area or to_weapon[stop] < to_weapon[pending.area]
            if closer and trip.score - advance * to_monsters.get(stop, 0) - caution * eaten[danger[stop]] > most:
                self._trips.promise(trip)
                goal = stop
        danger.forget(goal)
        return goal
