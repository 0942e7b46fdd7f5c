"""Where a crew member goes when he does not attack: to a better weapon, or towards the monsters."""

from msgspec import Struct

from ai.crew.danger import Danger
from ai.crew.planner import PendingCrew, Planner
from ai.crew.weapon_ratings import RatedWeapon
from game.pieces import AreaId


class WeaponTrip(Struct, frozen=True):
    score: float
    area: AreaId
    rated: RatedWeapon


class WeaponTrips:
    """The weapons that nobody has set out for yet."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._promised: dict[AreaId, list[RatedWeapon]] = {}
        self._piles = sorted(
            ((max([rated.worth for rated in ratings]), area) for area, ratings in planner.stock.items() if ratings),
            key=lambda pile: -pile[0],
        )

    def best(self, pending: PendingCrew, held: RatedWeapon | None) -> WeaponTrip | None:
        """The weapon within two moves that would improve most on `held`."""
        planner, weights = self._planner, self._planner.weights
        if not pending.stats.has_hands:
            return None
        present = max(weights.die * pending.stats.dice, held.worth if held else 0.0)
        distance, two_moves = planner.level.ship.distance[pending.area], 2 * pending.stats.move
        best, most = None, 0.0
        for finest, area in self._piles:
            if finest - present <= most:
                break
            if distance.get(area, two_moves + 1) > two_moves:
                continue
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
