"""What else counts when the monsters may go where they like."""

from collections import Counter, defaultdict

from ai.gm.crew_threat import CrewThreat
from ai.gm.hunt import Hunt
from ai.gm.weights import Weights
from ai.modules import tactics_of
from game.pieces import EGG, AreaId, Stage
from game.rules.monster_moves import MonsterRoutes
from game.view import View


class Roaming(Hunt):
    def __init__(self, view: View, routes: MonsterRoutes, weights: Weights) -> None:
        super().__init__(view, routes, weights)
        self._threat = CrewThreat(view)
        self._wariness = max(0.0, 1 - view.turn / weights.patience)
        """Fear wears off, so that no game is left unfinished."""
        self._lurking = self._wariness > 0 and _outnumbered(view, weights)
        self._sentries = defaultdict[AreaId, float](float)
        """What the first monster to stand in each area is worth there."""
        for monster in view.monsters.values():
            if monster.stage is EGG and self._threat.fists[monster.area]:
                self._sentries[monster.area] += weights.guarding * self._wariness
        for area, share in _ways_out(view).items():
            self._sentries[area] += weights.cutting_off * share * self._wariness
        self._within_reach = Counter[AreaId]()
        """The dice that could end in each area."""
        for monster in view.monsters.values():
            if not monster.stun:
                for area in routes.options(monster):
                    self._within_reach[area] += view.level.stages[monster.stage].dice
        self._terrain: dict[tuple[AreaId, Stage], float] = {}

    def appeal(self, area: AreaId, stage: Stage, dice: int) -> float:
        if (area, stage) not in self._terrain:
            self._terrain[area, stage] = self._own_appeal(area, stage, dice)
        score = super().appeal(area, stage, dice) + self._terrain[area, stage]
        if self._lurking and self.massed.get(area):
            score += self._weights.mustering
        if area in self._sentries and self.massed.get(area, 0) < dice:
            score += self._sentries[area]
        return score

    def _own_appeal(self, area: AreaId, stage: Stage, dice: int) -> float:
        """The part of an area's appeal that does not depend on who else goes there."""
        weights, threat, among_crew = self._weights, self._threat, area in self._crew_in
        score = -weights.blast * self._wariness * threat.blast(area, stage, among_crew)
        score -= weights.fists_in_reach * self._wariness * min(threat.fists[area], weights.most_fists)
        if among_crew:
            # One monster alone sees no meal where a pack would, so each counts on its share of the pack's.
            pack = max(1, self._within_reach[area])
            score += weights.pack * self._meal(area, pack) * dice / pack
        elif area in threat.seen:
            score -= weights.seen * self._wariness
        gap = self._to_crew.get(area, 0)
        return score + (weights.lurking * min(gap, weights.lurking_gap) if self._lurking else -weights.pursuit * gap)


def _outnumbered(view: View, weights: Weights) -> bool:
    stages, roster = view.level.stages, view.level.crew
    bite = sum([stages[monster.stage].dice for monster in view.monsters.values()])
    return bite < weights.strong_enough * sum([roster[crew].dice for crew in view.crew])


def _ways_out(view: View) -> dict[AreaId, float]:
    """For each area, the share of the crew's Con whose shortest way off the ship leads into it."""
    exits = [area for tactics in tactics_of(view.level) for area in tactics.exits(view)]
    shares: dict[AreaId, float] = {}
    if exits:
        ship, roster = view.level.ship, view.level.crew
        to_exit, total = ship.distance_to_nearest(exits), sum([roster[crew].con for crew in view.crew])
        for crew, member in view.crew.items():
            area = member.area
            while to_exit.get(area):
                area = min(ship.neighbours[area], key=to_exit.__getitem__)
                shares[area] = shares.get(area, 0.0) + roster[crew].con / total
    return shares
