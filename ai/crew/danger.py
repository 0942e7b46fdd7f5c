"""How many dice a crew member may face in each area, in the monsters' next turn."""

from ai.crew.planner import Planner
from game.pieces import AreaId


class Danger(dict[AreaId, int]):
    """The attack dice that one more crew member in an area would face, from the monsters that earlier orders leave."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._threat: dict[AreaId, float] = {}
        threat, ship, near = self._threat, planner.level.ship, planner.weights.near_threat
        free = planner.level.options.free_movement
        for infested, groups in planner.targets.items():
            for survivor, numbers in groups.items():
                dice = survivor.attack * len(numbers)
                threat[infested] = threat.get(infested, 0.0) + dice
                # A monster with crew in its area stays there, unless its movement is free.
                if survivor.move and dice > 0.5 and (free or infested not in planner.posted):
                    for area in ship.open_walks(infested, survivor.move):
                        if area != infested:
                            threat[area] = threat.get(area, 0.0) + dice * near

    def __missing__(self, area: AreaId) -> int:
        dice = 0
        if area in self._threat and not (self._planner.decoys and self._has_decoy(area)):
            planner, weights = self._planner, self._planner.weights
            mates, backing = len(planner.posted.get(area, ())), planner.backing.get(area, 0)
            dice = round(self._threat[area] / (1 + weights.company * mates + weights.backing * backing))
        self[area] = dice
        return dice

    def _has_decoy(self, area: AreaId) -> bool:
        return any(crew in self._planner.decoys for crew in self._planner.posted.get(area, ()))

    def forget(self, area: AreaId) -> None:
        """Call this when somebody is sent to `area`, so that its danger is worked out again."""
        self.pop(area, None)
