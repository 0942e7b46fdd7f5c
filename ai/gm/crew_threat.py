"""What the crew could do to a monster in their next turn, area by area."""

from collections import Counter
from collections.abc import Sequence
from math import fsum

from ai.effects import MODELS, possible_chits
from ai.modules import odds_of
from game.decisions import Orders
from game.model.effects import Effect
from game.model.level import Hits
from game.pieces import AreaId, Stage, WeaponId
from game.rules.orders import Plan
from game.view import View


def weapon_threat(view: View, weapon: WeaponId, stage: Stage) -> float:
    """What a weapon does to a monster, where death is 1. An untried one is the mean of the chits that it may hold."""
    return mean_threat(view, possible_chits(view, weapon), stage)


def mean_threat(view: View, chits: Sequence[Effect], stage: Stage) -> float:
    odds = odds_of(view.level)
    return fsum(MODELS[chit.kind].threat(odds, stage, chit.dice) for chit in chits) / max(1, len(chits))


class CrewThreat:
    def __init__(self, view: View) -> None:
        self._view, level = view, view.level
        self.fists = Counter[AreaId]()
        """The crew's own dice that can walk to each area."""
        self.seen = {area for member in view.crew.values() for area in level.ship.sight[member.area]}
        self._blasts: dict[WeaponId, set[AreaId]] = {}
        self._threats: dict[tuple[WeaponId, Stage], float] = {}
        plan = Plan(view, Orders())
        for crew in view.awake_crew():
            stands, held = plan.walks(crew), view.crew[crew].weapon
            for area in stands:
                self.fists[area] += level.crew[crew].dice
            for kind in {*plan.within_grasp(crew), *([held.kind] if held else [])}:
                if level.weapons[kind].hits is not Hits.ONE:
                    targets = {target for stand in stands for target in level.in_reach(kind, stand)}
                    self._blasts.setdefault(kind, set()).update(*(level.blast(kind, target) for target in targets))

    def blast(self, area: AreaId, stage: Stage, among_crew: bool) -> float:
        """The worst of the weapons that hit a whole area or section, against which numbers are no help."""
        worst = 0.0
        for kind, areas in self._blasts.items():
            # Nobody throws fuel at his own mates.
            if area in areas and not (among_crew and self._view.level.weapons[kind].on_crew):
                if (kind, stage) not in self._threats:
                    self._threats[kind, stage] = weapon_threat(self._view, kind, stage)
                worst = max(worst, self._threats[kind, stage])
        return worst
