"""How many dice a crew member may face in each area, in the monsters' next turn."""

from ai.crew.briefing import Briefing
from game.pieces import AreaId


class Danger(dict[AreaId, int]):
    """The dice that fall to one more crew member in an area. It judges the monsters as the orders so far leave them."""

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing
        self._threat: dict[AreaId, float] = {}
        threat, ship, near = self._threat, briefing.level.ship, briefing.weights.near_threat
        free = briefing.level.options.free_movement
        for lair, groups in briefing.targets.items():
            for outlook, numbers in groups.items():
                dice = outlook.attack * len(numbers)
                threat[lair] = threat.get(lair, 0.0) + dice
                # A monster with crew in its area stays there, unless its movement is free.
                if outlook.move and dice > 0.5 and (free or lair not in briefing.posted):
                    for area in ship.open_walks(lair, outlook.move):
                        if area != lair:
                            threat[area] = threat.get(area, 0.0) + dice * near

    def __missing__(self, area: AreaId) -> int:
        dice = 0
        if area in self._threat and not (self._briefing.decoys and self._sheltered(area)):
            briefing, weights = self._briefing, self._briefing.weights
            mates, backing = len(briefing.posted.get(area, ())), briefing.backing.get(area, 0)
            dice = round(self._threat[area] / (1 + weights.company * mates + weights.backing * backing))
        self[area] = dice
        return dice

    def _sheltered(self, area: AreaId) -> bool:
        return any(crew in self._briefing.decoys for crew in self._briefing.posted.get(area, ()))

    def joined(self, area: AreaId) -> None:
        """Somebody has been sent to `area`, so it must be judged afresh."""
        self.pop(area, None)
