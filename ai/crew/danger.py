"""How many dice a crew member may face in each area, in the monsters' next turn."""

from ai.crew.planner import Planner
from game.pieces import AreaId


class Danger(dict[AreaId, int]):
    """The attack dice that one more crew member in an area would face, from the monsters that earlier orders leave."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._threat: dict[AreaId, float] = {}
        for infested, groups in planner.targets.items():
            bites = [0.0] * (planner.attack_values.longest_move + 1)
            for survivor, numbers in groups.items():
                count = len(numbers)
                for distance, dice in enumerate(survivor.bites):
                    bites[distance] += dice * count
            self._spread(infested, bites)

    def _spread(self, infested: AreaId, bites: list[float]) -> None:
        """Unless their movement is free, monsters go for the nearest crew, so whoever stands nearer draws them off."""
        planner, threat, weights = self._planner, self._threat, self._planner.weights
        threat[infested] = threat.get(infested, 0.0) + bites[0]
        free, share = planner.level.options.free_movement, weights.near_threat
        drawn_off = not free and infested in planner.posted
        for dice, ring in zip(bites[1:], planner.attack_values.rings[infested], strict=False):
            if dice < 0.5:
                break
            if drawn_off:
                dice *= weights.screened
            dice *= share
            for area in ring:
                threat[area] = threat.get(area, 0.0) + dice
            drawn_off = drawn_off or not (free or planner.posted.keys().isdisjoint(ring))

    def __missing__(self, area: AreaId) -> int:
        dice, planner = 0, self._planner
        if area in self._threat and not (planner.decoys and self._has_decoy(area)):
            mates, backing = len(planner.posted.get(area, ())), planner.backing.get(area, 0)
            dice = round(self._threat[area] / (1 + planner.weights.company * mates + planner.weights.backing * backing))
        self[area] = dice
        return dice

    def _has_decoy(self, area: AreaId) -> bool:
        return any(crew in self._planner.decoys for crew in self._planner.posted.get(area, ()))

    def forget(self, area: AreaId) -> None:
        """Somebody has been sent to `area`, so it must be judged afresh."""
        self.pop(area, None)
